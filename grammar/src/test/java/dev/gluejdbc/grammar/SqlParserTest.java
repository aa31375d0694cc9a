package dev.gluejdbc.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.InValues;
import dev.gluejdbc.grammar.ExpressionSyntax.Logical;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QueryBody.ValuesList;
import dev.gluejdbc.grammar.StatementSyntax.ColumnDefinition;
import dev.gluejdbc.grammar.StatementSyntax.CreateTable;
import dev.gluejdbc.grammar.StatementSyntax.CreateView;
import dev.gluejdbc.grammar.StatementSyntax.OnConflict;
import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParserTest {
    @Test
    void aScriptKeepsTheTextOfEachStatement() {
        List<ParsedStatement> script =
                SqlParser.parseScript("; SELECT '😀;' /* a /* nested */ one */ AS x; -- next\n USE \"a;b\";;");
        assertThat(script)
                .extracting(ParsedStatement::sql)
                .containsExactly("SELECT '😀;' /* a /* nested */ one */ AS x", "USE \"a;b\"");
        assertThat(SqlParser.parseScript(" -- nothing")).isEmpty();
    }

    @Test
    void aViewKeepsTheTextOfItsQuery() {
        CreateView view = (CreateView) statement("CREATE OR REPLACE TEMP VIEW s.v (a) AS FROM t  SELECT 1;");
        assertThat(view.sql()).isEqualTo("FROM t  SELECT 1");
        assertThat(view.name().parts()).containsExactly("s", "v");
        assertThat(view.onConflict()).isEqualTo(OnConflict.REPLACE);
        assertThat(view.temporary()).isTrue();
        assertThat(view.columnNames()).containsExactly("a");
    }

    @Test
    void createTableHasColumnsPartitionsAndOptionsInOrder() {
        CreateTable table = (CreateTable) statement("""
            CREATE TABLE IF NOT EXISTS glue.default."My ""T" (a DECIMAL(9, 2) NOT NULL, day timestamp with time zone,)
            PARTITIONED BY (day) WITH (format = parquet, 'parquet.compression' = 'ZSTD', a.b = 4, header)\
            """);
        assertThat(table.name().parts()).containsExactly("glue", "default", "My \"T");
        assertThat(table.onConflict()).isEqualTo(OnConflict.IGNORE);
        assertThat(table.columns()).extracting(ColumnDefinition::nullable).containsExactly(false, true);
        assertThat(table.columns().get(0).type().modifiers()).containsExactly(9, 2);
        assertThat(table.columns().get(1).type().name()).isEqualTo("timestamp WITH TIME ZONE");
        assertThat(table.partitionedBy()).containsExactly("day");
        assertThat(table.options().keySet()).containsExactly("format", "parquet.compression", "a.b", "header");
        assertThat(((StringLiteral) table.options().get("format")).value()).isEqualTo("parquet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        CREATE SCHEMA IF NOT EXISTS c.s WITH (comment = 'x') | CreateSchema
        CREATE TABLE t (a) WITH (x = 1) AS WITH c AS (SELECT 1) FROM c | CreateTableAs
        DROP SCHEMA IF EXISTS s CASCADE | Drop
        INSERT INTO t (SELECT 1) | Insert
        INSERT INTO t (a, values) VALUES (1, 2), | Insert
        INSERT INTO t BY NAME FROM u | Insert
        SET GLOBAL threads TO 2 | SetSetting
        SET TIME ZONE 'UTC' | SetSetting
        PRAGMA threads = 2 | SetSetting
        SET threads = DEFAULT | ResetSetting
        RESET threads | ResetSetting
        SHOW TABLES FROM c.s | ShowTables
        SHOW ALL TABLES | ShowAllTables
        SHOW DATABASES | ShowDatabases
        SHOW SCHEMAS | ShowSchemas
        SHOW t | DescribeTable
        DESC s.t | DescribeTable
        DESCRIBE 'x.parquet' | DescribeQuery
        DESCRIBE VALUES (1) | DescribeQuery
        EXPLAIN INSERT INTO t VALUES (1) | Explain
        ((SELECT 1) UNION (SELECT ((SELECT 2)))) ORDER BY 1 | QueryStatement
        """)
    void eachStatementHasItsOwnKind(String sql, String kind) {
        assertThat(statement(sql).getClass().getSimpleName()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        a + b * c ; a + (b * c)
        a - b - c ; (a - b) - c
        -a ^ b ^ c ; ((-a) ^ b) ^ c
        -a::int ; -(a::int)
        a || b + c ; a || (b + c)
        a = b IS NULL ; (a = b) IS NULL
        NOT a = b AND c OR d ; ((NOT (a = b)) AND c) OR d
        a BETWEEN b AND c AND d ; (a BETWEEN b AND c) AND d
        a LIKE b || c ESCAPE d = e ; (a LIKE (b || c) ESCAPE d) = e
        a + b IN (c) = d ; ((a + b) IN (c)) = d
        extract(year FROM a) ; date_part('YEAR', a)
        substring(a FOR 2) ; substring(a, 1, 2)
        trim(LEADING b FROM a) ; ltrim(a, b)
        position(a || b IN c) ; position(c, a || b)
        a IS NOT TRUE ; CAST(a AS BOOLEAN) IS DISTINCT FROM true
        INTERVAL (a) DAYS ; to_days(trunc(a::DOUBLE)::INTEGER)
        - - 1 ; 1
        """)
    void anExpressionMeansWhatItsLongFormDoes(String written, String explicit) {
        assertThat(shape(written)).isEqualTo(shape(explicit));
    }

    /** A keyword that is missing from the grammar's lists of words could not even follow a dot. */
    @Test
    void everyKeywordCanBeALabel() {
        List<String> keywords = IntStream.rangeClosed(1, SqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SqlLexer.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null && literal.matches("'[A-Z_]+'"))
                .map(literal -> literal.replace("'", ""))
                .toList();
        assertThat(keywords).hasSizeGreaterThan(100).allSatisfy(word -> {
            SelectItem item = select("SELECT t." + word + " AS " + word).items().get(0);
            assertThat(item.alias()).contains(word);
        });
    }

    @Test
    void commonWordsAreNotReserved() {
        String names = "year, name, time, first, last, rows, filter, position, schema, interval, values, default, over";
        assertThat(select("SELECT " + names + " FROM tables view").items())
                .hasSize(13)
                .allMatch(item ->
                        item.expression() instanceof ColumnName && item.alias().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        SELEC 1 | 1 | unexpected "SELEC"
        SELECT a FROM | 14 | ends too early
        SELECT a + FROM t | 12 | unexpected "FROM"
        SELECT a FROM t WHERE a NOT b | 29 | unexpected "b"
        SELECT (1 + (2 * 3) FROM t | 21 | unexpected "FROM"
        SELECT a FROM t GROUP a | 23 | Expected "BY"
        CREATE TABLE t (order INT) | 17 | write it in double quotes
        SELECT `a` | 8 | Write names in double quotes
        SELECT 'a | 8 | not closed
        SELECT 1 /* a /* b */ | 22 | comment is not closed
        SELECT "" | 8 | cannot be empty
        SELECT 1 < 2 < 3 | 14 | cannot be chained
        SELECT upper(a FROM b) | 8 | does not take these keywords
        CREATE TABLE t (a) | 17 | needs a type
        CREATE TABLE t (a INT) WITH (x = 1, X = 2) | 37 | given twice
        """)
    void aMistakeIsReportedWhereItStands(String sql, int column, String message) {
        SyntaxException failure = failure("SELECT 1;\n" + sql);
        assertThat(failure.reason()).isEqualTo(SyntaxException.Reason.MALFORMED);
        assertThat(failure.position()).isEqualTo(new Position(2, column));
        assertThat(failure).hasMessageContaining("line 2, column " + column).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        update t set a = 1 | UPDATE
        SELECT 1; DELETE FROM t | DELETE
        ALTER TABLE t RENAME TO u | ALTER ... RENAME
        COPY t FROM f | COPY FROM
        CREATE OR REPLACE MACRO f() AS 1 | CREATE MACRO
        CREATE VIEW v AS SELECT ? | A parameter in a view
        CREATE TABLE t (a INT PRIMARY KEY) | A constraint
        CREATE TABLE t (a INT DEFAULT 1) | DEFAULT
        CREATE TABLE t (a INT) PARTITIONED BY (year(a)) | partition key
        """)
    void knownSyntaxThatDoesNotRunIsRefusedByName(String sql, String feature) {
        SyntaxException failure = failure(sql);
        assertThat(failure.reason()).isEqualTo(SyntaxException.Reason.UNSUPPORTED);
        assertThat(failure).hasMessageContaining(feature).hasMessageContaining("not supported");
    }

    @Test
    void longRunsStayFlat() {
        assertThat(((Logical) expression("a = 1" + " OR a = 1".repeat(50_000))).terms())
                .hasSize(50_001);
        assertThat(((InValues) expression("a IN (1" + ", 1".repeat(100_000) + ")")).candidates())
                .hasSize(100_001);
        assertThat(((SetOperation) body("SELECT 1" + " UNION ALL SELECT 1".repeat(20_000))).operands())
                .hasSize(20_001);
        assertThat(((ValuesList) body("VALUES (1, 'a')" + ", (1, 'a')".repeat(100_000))).rows())
                .hasSize(100_001);
    }

    /** Each is a prefix, the innermost text and a suffix. */
    static Stream<List<String>> nestings() {
        return Stream.of(
                List.of("(", "1", ")"),
                List.of("f(", "1", ")"),
                List.of("NOT ", "a", ""),
                List.of("- ", "a", ""),
                List.of("", "a", " + a"),
                List.of("", "a", "::INT"),
                List.of("", "a::INT", "[]"),
                List.of("[", "1", "]"),
                List.of("", "a", "[1]"),
                List.of("CASE WHEN a THEN ", "1", " END"),
                List.of("a BETWEEN ", "1", " AND 2"),
                List.of("(SELECT ", "1", ")"),
                List.of("* FROM (SELECT ", "1", ")"),
                List.of("", "* FROM t", " JOIN t ON a"),
                List.of("", "1", " UNION SELECT 1 EXCEPT SELECT 1"));
    }

    @ParameterizedTest
    @MethodSource("nestings")
    void nestingIsAcceptedBelowTheLimitAndRefusedAbove(List<String> parts) {
        IntFunction<String> sql = depth -> "SELECT " + parts.get(0).repeat(depth) + parts.get(1)
                + parts.get(2).repeat(depth);
        assertThat(SqlParser.parseScript(sql.apply(SqlParser.MAX_DEPTH / 2 - 2)))
                .hasSize(1);
        assertThat(failure(sql.apply(SqlParser.MAX_DEPTH)).reason()).isEqualTo(SyntaxException.Reason.TOO_LARGE);
        assertThat(failure(sql.apply(20_000)).reason()).isEqualTo(SyntaxException.Reason.TOO_LARGE);
        // Two parentheses make the parser look ahead through the whole subquery.
        assertThat(failure("SELECT ((" + sql.apply(5_000) + "))").reason()).isEqualTo(SyntaxException.Reason.TOO_LARGE);
    }

    private static StatementSyntax statement(String sql) {
        return SqlParser.parseScript(sql).get(0).syntax();
    }

    private static QueryBody body(String sql) {
        return SqlParser.parseQuery(sql).body();
    }

    private static Select select(String sql) {
        return (Select) body(sql);
    }

    private static ExpressionSyntax expression(String sql) {
        return select("SELECT " + sql).items().get(0).expression();
    }

    private static String shape(String expression) {
        return expression(expression).toString().replaceAll("line \\d+, column \\d+", "");
    }

    private static SyntaxException failure(String sql) {
        return catchThrowableOfType(SyntaxException.class, () -> SqlParser.parseScript(sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE SECRET (TYPE S3, SECRET 'one' 'hunter2')",
                "CREATE OR REPLACE TEMP SECRET s (TYPE S3 SECRET hunter2)",
                "CREATE SECRET s 'hunter2'"
            })
    void aMalformedSecretIsNotQuoted(String sql) {
        assertThat(catchThrowableOfType(SyntaxException.class, () -> SqlParser.parseScript(sql)))
                .hasMessageContaining("a secret's options")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aNameInAStringMayHaveQuotesAndHyphens() {
        assertThat(SqlParser.parseName("lake.my-db.\"a.\"\"b\"")).containsExactly("lake", "my-db", "a.\"b");
        for (String malformed : List.of("", "a.", ".a", "a..b", "\"a", "a\"b")) {
            assertThat(catchThrowableOfType(SyntaxException.class, () -> SqlParser.parseName(malformed)))
                    .hasMessageContaining("is not a name");
        }
    }

    @Test
    void aCatalogLeavesTheNamesOfItsTablesAndOfTheirColumns() {
        assertThat(SqlParser.withoutCatalog(
                        "SELECT Lake.s.t.a, lake.s.t.*, lake.u.b, lake.field, 'lake.s.t' FROM lake.s.t, lake.u,"
                                + " other.s.t",
                        "lake",
                        "main"))
                .isEqualTo("SELECT s.t.a, s.t.*, main.u.b, lake.field, 'lake.s.t' FROM s.t, main.u, other.s.t");
    }
}
