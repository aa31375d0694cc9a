package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.grammar.generated.SqlLexer;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseMetaDataTest extends ConnectedTest {
    private DatabaseMetaData metadata;

    @BeforeEach
    void createTables() throws SQLException {
        metadata = connection.getMetaData();
        statement.execute("""
            CREATE SCHEMA my_db; CREATE SCHEMA myxdb;
            CREATE TABLE my_db.orders(id BIGINT NOT NULL, total DECIMAL(12,2), placed TIMESTAMP);
            CREATE VIEW my_db.big AS SELECT id FROM orders;
            CREATE TABLE myxdb.orders(note VARCHAR);
            CREATE TEMP TABLE scratch(a INT)
            """);
    }

    @Test
    void answersEveryQuestion() throws Exception {
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? (Object) false : null)
                    .toArray();
            assertThat(method.invoke(metadata, arguments)).as(method.getName()).isNotNull();
        }
    }

    @Test
    void listsCatalogsAndSchemasInOrder() throws SQLException {
        assertThat(read(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("memory", "temp");
        assertThat(read(metadata.getSchemas(), "TABLE_CATALOG", "TABLE_SCHEM"))
                .containsExactly("memory main", "memory my_db", "memory myxdb", "temp main");
        assertThat(read(metadata.getSchemas("nope", "%"))).isEmpty();
    }

    @Test
    void listsTablesBeforeViews() throws SQLException {
        assertThat(read(metadata.getTables(null, null, "%", null), "TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME"))
                .containsExactly("TABLE my_db orders", "TABLE myxdb orders", "TABLE main scratch", "VIEW my_db big");
        assertThat(read(metadata.getTables("memory", "%", null, new String[] {"VIEW", "SYNONYM"}), "TABLE_NAME"))
                .containsExactly("big");
    }

    @ParameterizedTest
    @CsvSource({
        "my_db, my_db myxdb",
        "my\\_db, my_db",
        "MY\\_DB, my_db",
        "%x%, myxdb",
        "m%b, my_db myxdb",
        "my, ''",
        "'', ''"
    })
    void matchesPatterns(String pattern, String schemas) throws SQLException {
        assertThat(String.join(" ", read(metadata.getTables(null, pattern, "orders", null), "TABLE_SCHEM")))
                .isEqualTo(schemas);
    }

    @Test
    void describesColumns() throws SQLException {
        assertThat(read(
                        metadata.getColumns("memory", "my\\_db", "orders", "%"),
                        "ORDINAL_POSITION COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE DECIMAL_DIGITS IS_NULLABLE"
                                .split(" ")))
                .containsExactly(
                        "1 id -5 BIGINT 19 0 NO", "2 total 3 DECIMAL(12,2) 12 2 YES", "3 placed 93 TIMESTAMP 26 6 YES");
    }

    @Test
    void listsTypesThatCanBeCreatedAndReadBackWithTheSameCode() throws SQLException {
        ResultSet types = metadata.getTypeInfo();
        List<String> names = new ArrayList<>();
        while (types.next()) {
            names.add(types.getString("TYPE_NAME"));
            ResultSet result =
                    statement.executeQuery("CREATE OR REPLACE TABLE t(a " + types.getString("TYPE_NAME") + "); FROM t");
            assertThat(result.getMetaData().getColumnType(1)).isEqualTo(types.getInt("DATA_TYPE"));
        }
        assertThat(names).doesNotHaveDuplicates().containsSubsequence("DECIMAL", "HUGEINT", "VARCHAR", "UUID");
    }

    @ParameterizedTest
    @ValueSource(strings = {"objects", "json"})
    void describesEachTypeAlikeInColumnsTypesAndResults(String nestedTypes) throws SQLException {
        try (Connection other = DriverManager.getConnection("jdbc:glue:memory?nested_types=" + nestedTypes)) {
            Map<String, Integer> codes = new HashMap<>();
            ResultSet types = other.getMetaData().getTypeInfo();
            while (types.next()) {
                codes.put(types.getString("TYPE_NAME"), types.getInt("DATA_TYPE"));
            }
            List<String> declared = new ArrayList<>(codes.keySet());
            declared.addAll(List.of("DECIMAL(9,9)", "INT[]", "INT[3]", "STRUCT(a INT)", "MAP(VARCHAR, DATE)"));
            for (String type : declared) {
                ResultSetMetaData result = other.createStatement()
                        .executeQuery("CREATE OR REPLACE TABLE t(a " + type + "); FROM t")
                        .getMetaData();
                ResultSet column = other.getMetaData().getColumns(null, null, "t", "a");
                assertThat(column.next()).isTrue();
                assertThat(List.of(
                                column.getString("TYPE_NAME"),
                                column.getInt("DATA_TYPE"),
                                column.getInt("COLUMN_SIZE"),
                                column.getInt("DECIMAL_DIGITS")))
                        .containsExactly(
                                result.getColumnTypeName(1),
                                result.getColumnType(1),
                                result.getPrecision(1),
                                result.getScale(1));
                assertThat(codes.getOrDefault(result.getColumnTypeName(1), result.getColumnType(1)))
                        .isEqualTo(result.getColumnType(1));
                assertThat(Set.of(Types.ARRAY, Types.STRUCT, Types.OTHER).contains(result.getColumnType(1)))
                        .as(type)
                        .isEqualTo(nestedTypes.equals("objects") && type.matches(".*]|STRUCT.*|MAP.*"));
            }
        }
    }

    @Test
    void givesEachTypeThePrefixOfItsLiterals() throws SQLException {
        assertThat(read(metadata.getTypeInfo(), "TYPE_NAME", "LITERAL_PREFIX", "UNSIGNED_ATTRIBUTE", "NUM_PREC_RADIX"))
                .contains(
                        "INTEGER null false 10",
                        "UHUGEINT null true 10",
                        "VARCHAR ' false null",
                        "DATE DATE ' false null");
    }

    @ParameterizedTest
    @CsvSource({
        "VARCHAR, DATE, true",
        "INTEGER, INTEGER, true",
        "INTEGER, DECIMAL, true",
        "TIMESTAMP, DATE, true",
        "DATE, BOOLEAN, false",
        "VARCHAR, ROWID, false"
    })
    void tellsWhichTypesConvert(JDBCType from, JDBCType to, boolean converts) throws SQLException {
        assertThat(metadata.supportsConvert(from.getVendorTypeNumber(), to.getVendorTypeNumber()))
                .isEqualTo(converts);
    }

    @Test
    void marksPartitionKeysInTheirRemarks(@TempDir Path folder) throws SQLException {
        try (Connection lake = DriverManager.getConnection("jdbc:glue:local:" + folder)) {
            lake.createStatement().execute("""
                CREATE TABLE visits(page VARCHAR, seconds INT, site VARCHAR, day DATE) PARTITIONED BY (site, day);
                COMMENT ON TABLE visits IS 'Page views';
                COMMENT ON COLUMN visits.page IS 'The path';
                COMMENT ON COLUMN visits.day IS 'In UTC'
                """);

            assertThat(read(lake.getMetaData().getTables(null, null, "visits", null), "REMARKS"))
                    .containsExactly("Page views");
            assertThat(read(lake.getMetaData().getColumns(null, null, "visits", null), "REMARKS"))
                    .containsExactly("The path", "null", "partition key", "In UTC (partition key)");
        }
    }

    @Test
    void describesAViewAsAQueryOnItWouldUntilItBreaks(@TempDir Path folder) throws SQLException {
        try (Connection lake = DriverManager.getConnection("jdbc:glue:local:" + folder)) {
            lake.createStatement().execute("CREATE TABLE t(a INT); CREATE VIEW my_view AS SELECT now() AS seen FROM t");
            assertThat(read(lake.getMetaData().getColumns(null, null, "my_view", null), "COLUMN_NAME", "TYPE_NAME"))
                    .containsExactly("seen TIMESTAMP WITH TIME ZONE");

            lake.createStatement().execute("DROP TABLE t");
            assertThat(read(lake.getMetaData().getColumns(null, null, "my_view", null), "COLUMN_NAME", "TYPE_NAME"))
                    .containsExactly("seen TIMESTAMP");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"glue", "memory"})
    void tellsHowTheCurrentCatalogStoresNames(String catalog, @TempDir Path folder) throws SQLException {
        try (Connection lake = DriverManager.getConnection("jdbc:glue:local:" + folder)) {
            lake.setCatalog(catalog);
            lake.createStatement().execute("CREATE TABLE \"Mixed\"(a INT)");
            DatabaseMetaData told = lake.getMetaData();

            assertThat(read(told.getTables(null, null, "%", null), "TABLE_NAME"))
                    .containsExactly(told.storesLowerCaseQuotedIdentifiers() ? "mixed" : "Mixed");
            assertThat(told.storesMixedCaseQuotedIdentifiers()).isNotEqualTo(told.storesLowerCaseQuotedIdentifiers());
            assertThat(told.usesLocalFiles()).isEqualTo(catalog.equals("glue"));
        }
    }

    @Test
    void listsTheFunctionsInOrderAndOutsideAnyCatalog() throws SQLException {
        assertThat(read(metadata.getFunctions(null, null, "%"), "FUNCTION_NAME"))
                .isSorted()
                .contains("upper", "sum", "row_number", "read_parquet", "duckdb_tables");
        assertThat(read(metadata.getFunctions("", "", "read\\_parquet"), "FUNCTION_TYPE"))
                .containsOnly(String.valueOf(DatabaseMetaData.functionReturnsTable));
        assertThat(read(metadata.getFunctions("memory", "main", "%"))).isEmpty();
    }

    @Test
    void describesAFunctionsResultAndThenItsParameters() throws SQLException {
        assertThat(read(
                        metadata.getFunctionColumns(null, null, "starts\\_with", "%"),
                        "SPECIFIC_NAME",
                        "ORDINAL_POSITION",
                        "COLUMN_TYPE",
                        "DATA_TYPE"))
                .containsExactly(
                        "starts_with(VARCHAR, VARCHAR) 0 4 16",
                        "starts_with(VARCHAR, VARCHAR) 1 1 12",
                        "starts_with(VARCHAR, VARCHAR) 2 1 12");
    }

    @Test
    void listsAsKeywordsTheWordsThatNeedQuotesAndAreNotInTheStandard() throws SQLException {
        List<String> listed = List.of(metadata.getSQLKeywords().split(","));
        List<String> standard = List.of("""
            ALL AND ANY AS ASC BOTH BY CASE CAST CREATE CROSS DESC DESCRIBE DISTINCT ELSE END EXCEPT FALSE FETCH FOR FROM FULL
            GROUP HAVING IN INNER INTERSECT INTO IS JOIN LATERAL LEADING LEFT LIKE NATURAL NOT NULL ON OR ORDER OUTER RIGHT SELECT
            SIMILAR SOME TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION USING WHEN WHERE WINDOW WITH
            """.split("\\s+"));
        Stream<String> ofGrammar = IntStream.rangeClosed(1, SqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SqlLexer.VOCABULARY::getLiteralName)
                .filter(Objects::nonNull)
                .map(literal -> literal.replace("'", ""))
                .filter(word -> word.matches("[A-Z_]+"));

        assertThat(Stream.concat(listed.stream(), ofGrammar)
                        .distinct()
                        .filter(word -> !standard.contains(word) && needsQuotes(word)))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    private boolean needsQuotes(String word) {
        try {
            statement.execute("CREATE OR REPLACE TABLE t(" + word + " INT)");
            return false;
        } catch (SQLException refused) {
            return true;
        }
    }

    @Test
    void listsTheFunctionsThatChangeACatalog() throws SQLException {
        assertThat(read(connection.getMetaData().getFunctions(null, null, "glue_add_partition"), "FUNCTION_NAME"))
                .contains("glue_add_partition");
    }
}
