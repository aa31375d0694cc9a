package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/**
 * Replays what Tableau, Metabase, DataGrip and Spark are known to send. {@link LargeCatalogIT} counts the calls that their
 * empty queries take.
 */
class ToolProbesIT extends OnShop {
    @Test
    void tableauAggregatesUnderItsOwnAliases() throws SQLException {
        assertThat(rows("""
            SELECT "orders"."customer" AS "customer", SUM("orders"."quantity") AS "sum:quantity:ok",
              CAST(EXTRACT(YEAR FROM "orders"."day") AS INTEGER) AS "yr:day:ok"
            FROM "%s"."orders" "orders"
            WHERE (("orders"."day" >= {d '2024-02-29'}) AND ({fn UCASE("orders"."customer")} = 'C1'))
            GROUP BY 1, 3
            HAVING (COUNT(1) > 0)
            """.formatted(lake.database()))).containsExactly("c1|150|2024");
        assertThat(daysFetched()).containsExactlyInAnyOrder("2024-02-29", "2024-03-01");
    }

    @Test
    void tableauLearnsFeaturesByTryingThemWithoutHarm() throws SQLException {
        execute(
                "CREATE LOCAL TEMPORARY TABLE \"#Tableau_1_Connect\" (\"COL\" INTEGER)",
                "INSERT INTO \"#Tableau_1_Connect\" (\"COL\") VALUES (1)",
                "DROP TABLE \"#Tableau_1_Connect\"");
        assertThat(rows("SELECT \"SUBCOL\" AS \"COL\" FROM (SELECT 1 AS \"SUBCOL\") \"SUBQUERY\" GROUP BY 1"))
                .containsExactly("1");
        for (String foreign : List.of(
                "CREATE GLOBAL TEMPORARY TABLE \"#Tableau_2_Connect\" (\"COL\" INTEGER) ON COMMIT PRESERVE ROWS",
                "SELECT TOP 1 \"COL\" FROM (SELECT 1 AS \"COL\") AS \"CHECKTOP\"",
                "SELECT * INTO \"#Tableau_2_Connect\" FROM (SELECT 1 AS COL) AS CHECKTEMP",
                "SELECT \"SUBCOL\" AS \"COL\" FROM (SELECT 1 AS \"SUBCOL\") \"SUBQUERY\" GROUP BY 2")) {
            assertThatThrownBy(() -> execute(foreign))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).matches("(42|0A)..."));
        }

        assertThat(rows("SHOW TABLES")).containsExactly("orders");
        assertThat(s3.takeRequests()).isEmpty();
    }

    @Test
    void metabaseSyncsAndThenQueries() throws SQLException {
        DatabaseMetaData metadata = connection().getMetaData();
        String[] types = {"TABLE", "PARTITIONED TABLE", "VIEW", "FOREIGN TABLE", "MATERIALIZED VIEW", "EXTERNAL TABLE"};
        String table = "\"%s\".\"orders\"".formatted(lake.database());

        assertThat(Sql.columns(metadata.getSchemas(), "TABLE_SCHEM")).contains(lake.database());
        assertThat(Sql.columns(metadata.getTables(null, lake.database(), "%", types), "TABLE_NAME"))
                .containsExactly("orders");
        try (PreparedStatement probe = connection()
                .prepareStatement(
                        "SELECT TRUE AS \"_\" FROM " + table + " WHERE 1 <> 1 LIMIT 0",
                        ResultSet.TYPE_FORWARD_ONLY,
                        ResultSet.CONCUR_READ_ONLY,
                        ResultSet.CLOSE_CURSORS_AT_COMMIT)) {
            probe.setQueryTimeout(15);
            probe.setFetchDirection(ResultSet.FETCH_FORWARD);
            assertThat(probe.execute()).isTrue();
        }
        assertThat(s3.takeRequests()).isEmpty();
        assertThat(rows("""
            -- Metabase:: userID: 1 queryType: MBQL
            SELECT %s."customer" AS "customer", COUNT(*) AS "count" FROM %<s
            GROUP BY %<s."customer" ORDER BY %<s."customer" ASC
            """.formatted(table))).containsExactly("c0|150", "c1|150", "c2|150");
    }

    @Test
    void dataGripAsksAListingForItsMinorTraits() throws SQLException {
        ResultSet columns = connection().getMetaData().getColumns("glue", lake.database(), "%", "%");

        assertThat(columns.getType()).isEqualTo(ResultSet.TYPE_FORWARD_ONLY);
        assertThat(columns.getConcurrency()).isEqualTo(ResultSet.CONCUR_READ_ONLY);
        assertThat(columns.getFetchDirection()).isEqualTo(ResultSet.FETCH_FORWARD);
        assertThat((Throwable) columns.getWarnings()).isNull();
        assertThat(columns.isBeforeFirst()).isTrue();
        assertThat(columns.next()).isTrue();
        assertThat(columns.getRow()).isOne();
    }

    @Test
    void sparkFindsOnlyTypesThatItCanMapWhenNestedOnesAreJson() throws SQLException {
        Properties options = new Properties();
        options.setProperty("nested_types", "json");
        options.setProperty("queryTimeout", "0");
        try (Connection spark = DriverJar.driver().connect(url(), options);
                PreparedStatement probe = spark.prepareStatement(
                        "SELECT * FROM (SELECT id, sum(quantity), total, tags, address, notes FROM orders GROUP BY ALL) SPARK_GEN_SUBQ_0 WHERE 1=0")) {
            ResultSetMetaData columns = probe.executeQuery().getMetaData();
            List<String> described = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                described.add(JDBCType.valueOf(columns.getColumnType(column))
                        + (columns.isSigned(column)
                                ? " %d,%d".formatted(columns.getPrecision(column), columns.getScale(column))
                                : ""));
            }

            assertThat(described)
                    .containsExactly("BIGINT 19,0", "DECIMAL 38,0", "DECIMAL 12,2", "VARCHAR", "VARCHAR", "VARCHAR");
            assertThat(Sql.rows(
                            spark,
                            "SELECT \"tags\",\"address\" FROM orders WHERE (\"id\" IS NOT NULL) AND (\"id\" = 3)"))
                    .containsExactly("[\"new\",\"gift\"]|{\"city\":\"Bern\",\"zip\":3011}");
        }
    }

    @Test
    void sparkWritesWithItsOwnTypeNamesAndCodesForNull() throws SQLException {
        execute(
                "CREATE TABLE copied (\"t\" TEXT , \"d\" DOUBLE PRECISION , \"r\" REAL , \"f\" BIT(1) , \"y\" BYTE , \"b\" BLOB , \"n\" BIGINT ) ");
        int[] codes = {Types.CLOB, Types.DOUBLE, Types.FLOAT, Types.BIT, Types.TINYINT, Types.BLOB};
        try (PreparedStatement insert = connection()
                .prepareStatement(
                        "INSERT INTO copied (\"t\",\"d\",\"r\",\"f\",\"y\",\"b\",\"n\") VALUES (?,?,?,?,?,?,?)")) {
            insert.setString(1, "text");
            insert.setDouble(2, 0.1);
            insert.setFloat(3, 0.1f);
            insert.setBoolean(4, true);
            insert.setInt(5, -8);
            insert.setBytes(6, new byte[] {65});
            insert.setLong(7, 1);
            insert.addBatch();
            for (int index = 0; index < codes.length; index++) {
                insert.setNull(index + 1, codes[index]);
            }
            insert.addBatch();
            insert.executeBatch();
        }

        assertThat(rows("FROM copied")).containsExactly("text|0.1|0.1|true|-8|A|1", "NULL|NULL|NULL|NULL|NULL|NULL|1");
    }
}
