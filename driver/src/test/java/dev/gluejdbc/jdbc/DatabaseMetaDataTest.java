package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @Test
    void listsAsKeywordsOnlyWordsThatNeedQuotes() throws SQLException {
        for (String word : metadata.getSQLKeywords().split(",")) {
            assertThatThrownBy(() -> statement.execute("CREATE TABLE t(" + word + " INT)"), word)
                    .isInstanceOf(SQLException.class);
        }
    }
}
