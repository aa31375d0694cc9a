package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Which tables go to a real Trino, and that those which do are read alike. */
class RemoteTablesIT extends OnTrino {

    @Test
    void aRealTableIsReadAlikeOrStaysHere() throws Exception {
        TableCase.loadAll(lake);
        List<String> gone = new ArrayList<>();
        SoftAssertions each = new SoftAssertions();
        for (String table : rows("SHOW TABLES")) {
            String query = "SELECT * FROM \"%s\"".formatted(table);
            List<String> local;
            try {
                local = rows(query);
            } catch (SQLException unreadable) {
                continue;
            }
            try {
                each.assertThat(remoteRows(query)).as(table).containsExactlyInAnyOrderElementsOf(local);
                gone.add(table);
            } catch (SQLFeatureNotSupportedException refused) {
                each.assertThat(refused.getMessage())
                        .contains(
                                table.equals("parquet_evolution")
                                        ? "Unsupported Trino column type"
                                        : "cannot run remotely");
            } catch (SQLException failure) {
                each.fail(table + ": " + failure.getMessage());
            }
        }
        each.assertAll();
        assertThat(gone).contains("parquet_athena_ctas", "orc_by_position", "text_header_footer", "json_hive_nested");
    }

    @Test
    void whatWeWroteGoesInEveryFormat() throws SQLException {
        List<String> options =
                List.of("format = 'parquet'", "format = 'csv', header = true", "format = 'json'", "format = 'avro'");
        for (String option : options) {
            String table = "written" + options.indexOf(option);
            execute(
                    "CREATE TABLE %s (id BIGINT, price DECIMAL(9, 2), seen TIMESTAMP, tags VARCHAR[], day DATE) PARTITIONED BY (day) WITH (%s)"
                            .formatted(table, option),
                    "INSERT INTO %s VALUES (1, 1.5, '2024-01-02 03:04:05.678', ['a', 'é'], '2024-01-02'), (2, NULL, NULL, NULL, NULL)"
                            .formatted(table));

            assertThat(remoteRows("FROM " + table + " ORDER BY id"))
                    .as(option)
                    .hasSize(2)
                    .isEqualTo(rows("FROM " + table + " ORDER BY id"));
        }
    }

    @Test
    void partitionKeysInUsualSpellingsGo() throws SQLException {
        execute("""
            CREATE TABLE keyed PARTITIONED BY (seen, share, price, paid) AS FROM (VALUES
                (1, TIMESTAMP '2024-03-31 02:30:00.123', 1e300, -1.50, true),
                (2, TIMESTAMP '1969-12-31 23:59:59.5', -0.25, 0.00, false),
                (3, NULL, NULL, NULL, NULL)) AS given(id, seen, share, price, paid)""");
        String query = "SELECT *, seen::TIME, seen::VARCHAR, seen < '2024-03-31 02:30:00.1231' FROM keyed ORDER BY id";

        assertThat(remoteRows(query)).hasSize(3).isEqualTo(rows(query));
        assertThat(remoteRows("SELECT id FROM keyed WHERE seen > '2024-03-31 02:30:00.1229'"))
                .containsExactly("1");
    }

    @Test
    void anApostropheInAPartitionKeyStaysText() throws SQLException {
        execute(
                "CREATE TABLE owners PARTITIONED BY (name) AS FROM (VALUES (1, 'O''Hara'), (2, 'Smith'), (3, NULL)) v(id, name)",
                "CREATE TABLE plain PARTITIONED BY (name) AS FROM owners WHERE id > 1");

        assertThat(remoteRows("SELECT id FROM owners WHERE name = 'O''Hara'")).containsExactly("1");
        assertThat(remoteRows("SELECT id FROM owners WHERE name > 'A' ORDER BY id"))
                .containsExactly("1", "2");
        assertThat(remoteRows("SELECT id FROM owners WHERE name IS NULL")).containsExactly("3");
        assertThat(remoteRows("SELECT id FROM owners WHERE name = (SELECT max(name) FROM owners)"))
                .containsExactly("2");
        assertThat(remoteRows("SELECT plain.id FROM plain JOIN owners USING (name)"))
                .containsExactly("2");
        assertThat(remoteRows("SELECT id FROM plain WHERE name IN ('Smith', 'x'' OR name <> ''')"))
                .containsExactly("2");
        assertThat(remoteRows("SELECT id FROM plain WHERE name LIKE 'O''%'")).isEmpty();
    }

    @Test
    void aMissingUserIsNamedAsOurProperty() throws SQLException {
        execute(
                "CREATE TABLE one AS SELECT 1 AS id",
                "SET remote_url = 'jdbc:trino://%s'".formatted(server.endpoint().getAuthority()));

        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> remoteRows("FROM one"))
                .withMessageContaining("remote.user");
    }

    @Test
    void whatTrinoWroteGoesWithItsCharsAndBuckets() throws SQLException {
        Sql.execute(trino(), """
            CREATE TABLE codes WITH (format = 'PARQUET', bucketed_by = ARRAY['id'], bucket_count = 2)
            AS SELECT id, CAST('ab' AS char(5)) AS code FROM UNNEST(sequence(1, 4)) ids(id)""");
        String query = "SELECT code, length(code) FROM codes WHERE id = 3";

        assertThat(remoteRows(query)).containsExactly("ab|2").isEqualTo(rows(query));
    }

    @Test
    void snapshotTablesGoToTheirOwnCatalogs() throws SQLException {
        Connection trino = trino();
        for (String format : List.of("iceberg", "delta")) {
            String name = "%s.%s.in_%s".formatted(format, lake.database(), format);
            Sql.execute(
                    trino,
                    "CREATE TABLE %s WITH (location = 's3://lake/%s') AS SELECT 1 AS id"
                            .formatted(name, lake.key(format)),
                    "INSERT INTO %s VALUES 2".formatted(name));
            String query = "FROM in_%s ORDER BY id".formatted(format);
            execute("SET execution = 'remote'", "SET remote_%s_catalog = ''".formatted(format));
            assertThatExceptionOfType(SQLFeatureNotSupportedException.class)
                    .isThrownBy(() -> rows(query))
                    .withMessageContaining("remote_%s_catalog".formatted(format));

            execute("RESET remote_%s_catalog".formatted(format));
            assertThat(rows(query)).containsExactly("1", "2");
            execute("SET execution = 'auto'", "SET remote_threshold = '100B'");
            assertThat(rows("EXPLAIN " + query).get(0)).contains("Runs on Trino");
        }

        execute("SET execution = 'remote'", "SET remote_delta_catalog = 'iceberg'");
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> rows("FROM in_delta"))
                .withMessageContainingAll("Not an Iceberg table", "remote_delta_catalog");
        execute("RESET remote_delta_catalog");
        String first = Sql.rows(
                        trino,
                        "SELECT snapshot_id FROM iceberg.%s.\"in_iceberg$snapshots\" ORDER BY committed_at"
                                .formatted(lake.database()))
                .get(0);
        assertThat(rows("FROM in_iceberg AT (VERSION => %s)".formatted(first))).containsExactly("1");
        assertThatExceptionOfType(SQLFeatureNotSupportedException.class)
                .isThrownBy(() -> rows("FROM in_delta AT (VERSION => 0)"))
                .withMessageContaining("earlier version");

        String iceberg = "ALTER TABLE iceberg.%s.in_iceberg ".formatted(lake.database());
        Sql.execute(
                trino,
                iceberg + "RENAME COLUMN id TO former",
                iceberg + "ADD COLUMN id integer",
                "ALTER TABLE delta.%s.in_delta ADD COLUMN seen timestamp(3) with time zone".formatted(lake.database()));
        assertThat(rows("SELECT count(id), sum(former) FROM in_iceberg")).containsExactly("0|3");
        assertThatExceptionOfType(SQLFeatureNotSupportedException.class)
                .isThrownBy(() -> rows("SELECT seen FROM in_delta"))
                .withMessageContaining("only milliseconds");
    }
}
