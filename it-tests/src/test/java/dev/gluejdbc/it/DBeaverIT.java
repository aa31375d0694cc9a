package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.LocalAws;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays the calls that DBeaver's generic driver makes, as its source has them. DBeaver itself does not run here. */
class DBeaverIT extends OnShop {
    private static final int PAGE = 200;

    private Connection editor;
    private DatabaseMetaData metadata;
    private String orders;

    @BeforeEach
    void connect() throws Exception {
        editor = open(LocalAws.jdbcUrl(glue.endpoint(), s3.endpoint()));
        metadata = editor.getMetaData();
        orders = "glue." + lake.database() + ".orders";
    }

    @AfterEach
    void disconnect() throws SQLException {
        editor.close();
    }

    @Test
    void fillsThePropertiesPageFromAnUnfinishedUrl() throws SQLException {
        glue.takeRequests();
        List<DriverPropertyInfo> properties =
                List.of(DriverJar.driver().getPropertyInfo("jdbc:glue:{database}", new Properties()));

        assertThat(properties)
                .allSatisfy(property -> assertThat(property.description).isNotBlank());
        assertThat(properties)
                .map(property -> property.name)
                .doesNotHaveDuplicates()
                .contains("region");
        assertThat(properties)
                .filteredOn(property -> property.name.equals("nested_types"))
                .flatMap(property -> List.of(property.choices))
                .containsExactly("objects", "json");
        assertThat(glue.takeRequests()).isEmpty();
    }

    @Test
    void connectsAndLearnsTheDialectWithOneCall() throws SQLException {
        assertThat(editor.getCatalog()).isEqualTo("glue");
        assertThat(metadata.isReadOnly()).isFalse();
        assertThat(metadata.supportsTransactions()).isFalse();
        assertThat(metadata.getIdentifierQuoteString()).isEqualTo("\"");
        assertThat(metadata.getSQLKeywords().split(",")).contains("QUALIFY");
        assertThat(metadata.getStringFunctions().split(",")).contains("UCASE");
        assertThat(Sql.columns(metadata.getTypeInfo(), "TYPE_NAME")).doesNotHaveDuplicates();
        assertThat(Sql.rows(metadata.getTableTypes())).containsExactly("TABLE", "VIEW");
        assertThat(Sql.rows(metadata.getCatalogs())).containsExactly("glue", "memory", "temp");
        assertThat(editor.isValid(10)).isTrue();

        assertThat(glue.takeRequests()).hasSize(1);
    }

    @Test
    void failsToConnectWithKeysThatGlueRefuses() {
        glue.intercept((request, upstream) -> LargeLake.failure("UnrecognizedClientException"));

        assertThatThrownBy(() -> open(url())).isInstanceOfSatisfying(SQLException.class, state("28000"));
    }

    @Test
    void navigatesDownToColumnsWithoutS3() throws SQLException {
        Sql.execute(editor, "CREATE VIEW %s_today AS SELECT id FROM %<s".formatted(orders));
        String schema = lake.database().replace("_", metadata.getSearchStringEscape() + "_");

        assertThat(Sql.rows(metadata.getSchemas("glue", "%"))).contains(lake.database() + "|glue");
        assertThat(Sql.columns(metadata.getTables("glue", schema, "%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly("orders|TABLE", "orders_today|VIEW");
        assertThat(Sql.columns(metadata.getColumns("glue", schema, "%", "%"), "COLUMN_NAME", "TYPE_NAME", "REMARKS"))
                .containsExactly(
                        "id|BIGINT|NULL",
                        "customer|VARCHAR|Who ordered",
                        "quantity|INTEGER|NULL",
                        "total|DECIMAL(12,2)|NULL",
                        "placed|TIMESTAMP|NULL",
                        "tags|VARCHAR[]|NULL",
                        "address|STRUCT(city VARCHAR, zip INTEGER)|NULL",
                        "notes|MAP(VARCHAR, VARCHAR)|NULL",
                        "day|DATE|partition key",
                        "id|BIGINT|NULL");
        glue.takeRequests();
        for (ResultSet absent : List.of(
                metadata.getPrimaryKeys("glue", lake.database(), "orders"),
                metadata.getImportedKeys("glue", lake.database(), "orders"),
                metadata.getExportedKeys("glue", lake.database(), "orders"),
                metadata.getIndexInfo("glue", lake.database(), "orders", false, true),
                metadata.getFunctions("glue", schema, "%"),
                metadata.getProcedures("glue", schema, "%"))) {
            assertThat(absent.next()).isFalse();
        }
        assertThat(glue.takeRequests()).isEmpty();
        assertThat(s3.takeRequests()).isEmpty();
    }

    @Test
    void takesTheDefaultSchemaAndShowsDefinitions() throws SQLException {
        editor.setSchema(lake.database());
        editor.setCatalog("glue");
        Sql.execute(editor, "CREATE VIEW large AS SELECT id FROM orders WHERE total > 100");

        assertThat(Sql.rows(editor, "SHOW CREATE TABLE orders").get(0))
                .contains("PARTITIONED BY (\"day\")", lake.location("orders"));
        assertThat(Sql.rows(editor, "SHOW CREATE VIEW large").get(0)).contains("WHERE total > 100");
    }

    @Test
    void pagesByRunningTheQueryAgainWithAHigherMaximum() throws SQLException {
        List<String> all =
                IntStream.range(0, 3 * ORDERS_PER_DAY).mapToObj(String::valueOf).toList();
        try (Statement statement = editor.createStatement()) {
            for (int wanted = PAGE; wanted <= 3 * PAGE; wanted += PAGE) {
                statement.setMaxRows(wanted);
                assertThat(statement.execute("SELECT x.* FROM " + orders + " x"))
                        .isTrue();
                assertThat(Sql.columns(statement.getResultSet(), "id"))
                        .isEqualTo(all.subList(0, Math.min(wanted, all.size())));
                assertThat(statement.getMoreResults()).isFalse();
                assertThat(statement.getUpdateCount()).isEqualTo(-1);
            }
        }
        assertThat(Sql.rows(editor, "SELECT COUNT(*) FROM " + orders + " x")).containsExactly("450");
    }

    @Test
    void filtersByADateInQuotesAndReadsEachCellItsOwnWay() throws SQLException {
        try (Statement statement = editor.createStatement()) {
            statement.setMaxRows(PAGE);
            ResultSet row = statement.executeQuery(
                    "SELECT x.* FROM %s x\nWHERE x.\"day\" = '2024-02-29'\nORDER BY x.total DESC".formatted(orders));

            assertThat(row.next()).isTrue();
            assertThat(row.getLong("quantity")).isEqualTo(2);
            assertThat(row.getBigDecimal("total")).isEqualTo(new BigDecimal("74.75"));
            assertThat(row.getDate("day")).isEqualTo(Date.valueOf("2024-02-29"));
            assertThat(row.getObject("placed")).isEqualTo(Timestamp.valueOf("2024-02-29 12:30:00"));
            assertThat(row.getArray("tags").getBaseTypeName()).isEqualTo("VARCHAR");
            assertThat(Sql.rows(row.getArray("tags").getResultSet())).containsExactly("1|new", "2|gift");
            Struct address = (Struct) row.getObject("address");
            assertThat(address.getAttributes()).containsExactly("Bern", 3011);
            assertThat(Sql.columns(metadata.getTypeInfo(), "TYPE_NAME")).doesNotContain(address.getSQLTypeName());
            assertThat(row.getObject("notes")).isEqualTo(Map.of("floor", "2"));
        }
        assertThat(daysFetched()).containsExactly("2024-02-29");
    }

    @Test
    void findsTheTableOfAnEditAndIsRefusedAllButAnInsert() throws SQLException {
        String table;
        try (Statement statement = editor.createStatement()) {
            ResultSetMetaData columns = statement
                    .executeQuery("SELECT x.*, id + 1 FROM " + orders + " x")
                    .getMetaData();
            assertThat(columns.isReadOnly(1)).isFalse();
            assertThat(columns.isReadOnly(columns.getColumnCount())).isTrue();
            table = String.join(".", columns.getCatalogName(1), columns.getSchemaName(1), columns.getTableName(1));
        }
        try (PreparedStatement insert =
                editor.prepareStatement("INSERT INTO " + table + " (id,\"day\")\n\tVALUES (?,?)")) {
            insert.setLong(1, 999);
            insert.setDate(2, Date.valueOf("2024-03-02"));
            assertThat(insert.executeUpdate()).isOne();
        }
        for (String edit : List.of("UPDATE %s\n\tSET quantity=1\n\tWHERE id=?", "DELETE FROM %s\n\tWHERE id=?")) {
            assertThatThrownBy(() -> {
                        try (PreparedStatement statement = editor.prepareStatement(edit.formatted(table))) {
                            statement.setLong(1, 999);
                            statement.execute();
                        }
                    })
                    .isInstanceOfSatisfying(SQLException.class, state("0A000"));
        }
        assertThat(Sql.rows(editor, "SELECT day FROM " + orders + " WHERE id = 999"))
                .containsExactly("2024-03-02");
    }

    @Test
    void importsWithTheFirstTypeOfEachCodeAndAutoCommitOff() throws SQLException {
        Map<Integer, String> names = new HashMap<>();
        for (ResultSet types = metadata.getTypeInfo(); types.next(); ) {
            names.putIfAbsent(types.getInt("DATA_TYPE"), types.getString("TYPE_NAME"));
        }
        String table = "glue." + lake.database() + ".imported";
        editor.setAutoCommit(false);
        Sql.execute(
                editor,
                "CREATE TABLE %s (\n\tid %s NULL,\n\t\"Full Name\" %s(50) NULL,\n\tscore %s NULL,\n\tseen %s NULL\n)"
                        .formatted(
                                table,
                                names.get(Types.INTEGER),
                                names.get(Types.VARCHAR),
                                names.get(Types.REAL),
                                names.get(Types.TIMESTAMP)));
        try (PreparedStatement insert = editor.prepareStatement(
                "INSERT INTO " + table + " (id,\"Full Name\",score,seen)\n\tVALUES (?,?,?,?)")) {
            for (int id = 0; id < 1000; id++) {
                insert.setInt(1, id);
                insert.setString(2, "O'Neil " + id);
                insert.setNull(3, Types.REAL);
                insert.setTimestamp(4, Timestamp.valueOf("2024-02-29 01:02:03"));
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(1000).containsOnly(1);
        }
        editor.commit();

        assertThat(rows("SELECT count(*), max(\"full name\"), count(score), min(seen) FROM imported"))
                .containsExactly("1000|O'Neil 999|0|2024-02-29 01:02:03");
        assertThat(filesOf("imported")).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stopsAQueryThatWaitsForS3FromAnotherThread(boolean byDisconnecting) throws Exception {
        CountDownLatch asked = new CountDownLatch(1);
        CountDownLatch over = new CountDownLatch(1);
        s3.intercept((request, upstream) -> {
            asked.countDown();
            over.await();
            return HttpMessage.reply(503, "application/xml", "");
        });
        Statement statement = editor.createStatement();
        FutureTask<List<String>> query =
                new FutureTask<>(() -> Sql.rows(statement.executeQuery("SELECT sum(id) FROM " + orders)));
        new Thread(query).start();
        try {
            asked.await();
            if (byDisconnecting) {
                editor.close();
            } else {
                statement.cancel();
            }

            assertThatThrownBy(query::get)
                    .isInstanceOf(ExecutionException.class)
                    .cause()
                    .isInstanceOfSatisfying(SQLException.class, state("57014"));
            if (!byDisconnecting) {
                assertThat(Sql.rows(statement.executeQuery("SELECT 42"))).containsExactly("42");
            }
        } finally {
            over.countDown();
        }
    }

    @Test
    void writesNothingOnAReadOnlyConnection() throws SQLException {
        editor.setReadOnly(true);

        assertThat(metadata.isReadOnly()).isTrue();
        assertThatThrownBy(() -> Sql.execute(editor, "DROP TABLE " + orders))
                .isInstanceOfSatisfying(SQLException.class, state("25006"));
    }

    /** The driver's loader is the thread's only while it connects. */
    private static Connection open(String url) throws Exception {
        Connection connection = DriverJar.inItsContext(() -> DriverJar.connect(url));
        connection.setAutoCommit(true);
        return connection;
    }

    private static Consumer<SQLException> state(String expected) {
        return failure -> assertThat(failure.getSQLState()).isEqualTo(expected);
    }
}
