package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.bench.DuckDb;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.compose.Proxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What browsing a {@link LargeLake} costs in calls. */
class LargeCatalogIT {
    private static final int ROWS_PER_PARTITION = 30;

    /** The lake answers every request itself. */
    private static final URI NO_SERVER = URI.create("none:server");

    private static byte[] data;
    private static LargeLake lake;

    private Proxy aws;
    private Connection connection;
    private DatabaseMetaData metadata;
    private List<String> connecting;

    @BeforeAll
    static void writeFile(@TempDir Path folder) throws SQLException, IOException {
        Path file = folder.resolve("data.parquet");
        try (Connection duckDb = DuckDb.connect()) {
            Sql.execute(
                    duckDb,
                    "COPY (SELECT id, 'n' || id AS note FROM range(%d) ids(id)) TO %s"
                            .formatted(ROWS_PER_PARTITION, DuckDb.literal(file)));
        }
        data = Files.readAllBytes(file);
        lake = new LargeLake(data);
    }

    @BeforeEach
    void connect() throws SQLException, IOException {
        aws = new Proxy(NO_SERVER);
        aws.intercept(lake);
        connection = connect("");
        metadata = connection.getMetaData();
        connecting = calls();
    }

    @AfterEach
    void disconnect() throws SQLException, IOException {
        connection.close();
        aws.close();
    }

    @Test
    void connectingListsNoTables() throws SQLException {
        assertThat(connecting).containsExactly("GetDatabases");

        connect("&default_schema=db_07").close();
        assertThat(calls()).hasSizeLessThanOrEqualTo(2).containsOnly("GetDatabase");
    }

    @Test
    void whatALakeLacksCostsNothing() throws SQLException {
        assertThat(Sql.columns(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("glue", "memory", "temp");
        assertThat(Sql.rows(metadata.getPrimaryKeys("glue", "db_07", "table_007")))
                .isEmpty();
        assertThat(Sql.rows(metadata.getIndexInfo("glue", "db_07", "table_007", false, true)))
                .isEmpty();
        assertThat(Sql.rows(metadata.getFunctions("glue", "db_07", "%"))).isEmpty();
        assertThat(Sql.rows(metadata.getTables(null, null, "%", new String[] {"SYSTEM TABLE"})))
                .isEmpty();
        assertThat(connection.isValid(1)).isTrue();

        assertThat(calls()).isEmpty();
    }

    @Test
    void aLookupByNameIsOneCall() throws SQLException {
        assertThat(Sql.columns(metadata.getColumns("glue", "db\\_07", "table\\_007", "%"), "COLUMN_NAME"))
                .containsExactly("id", "note", "day");
        assertThat(calls()).containsExactly("GetTable");

        assertThat(Sql.columns(metadata.getTables(null, "DB\\_07", "TABLE\\_007", null), "TABLE_NAME"))
                .containsExactly("table_007");
        assertThat(calls()).containsExactly("GetTable");

        assertThat(Sql.rows(metadata.getSchemas(null, "db\\_07"))).containsExactly("db_07|glue");
        assertThat(calls()).containsExactly("GetDatabase");
    }

    @Test
    void theTablesOfAJoinAreLookedUpSideBySideAndOnceEach() throws SQLException {
        CountDownLatch waiting = new CountDownLatch(3);
        aws.intercept((request, upstream) -> {
            waiting.countDown();
            return waiting.await(20, TimeUnit.SECONDS)
                    ? lake.answer(request, upstream)
                    : LargeLake.failure("InvalidInputException");
        });
        Sql.execute(connection, "CREATE TEMP TABLE own (id INT)");
        Sql.rows(connection, """
            DESCRIBE WITH named AS (SELECT 1 AS id)
            FROM db_01.table_001 a JOIN own USING (id) JOIN glue.db_02.table_002 USING (id), named, db_03.table_003, db_01.table_001 b
            """);
        assertThat(calls()).containsExactly("GetTable", "GetTable", "GetTable");
    }

    @Test
    void aSchemaCostsItsPages() throws SQLException {
        assertThat(Sql.columns(metadata.getTables("glue", "db\\_07", "%", null), "TABLE_NAME"))
                .isEqualTo(LargeLake.TABLES);
        assertThat(calls()).containsExactly("GetTables", "GetTables");
    }

    @Test
    void allColumnsComeFromThePagesOfSeveralDatabasesAtOnce() throws SQLException {
        // No page is served until four are being asked for.
        CountDownLatch waiting = new CountDownLatch(4);
        aws.intercept((request, upstream) -> {
            if (request.operation().equals("GetTables")) {
                waiting.countDown();
                if (!waiting.await(20, TimeUnit.SECONDS)) {
                    return LargeLake.failure("InvalidInputException");
                }
            }
            return lake.answer(request, upstream);
        });

        List<String> columns =
                Sql.columns(metadata.getColumns(null, null, "%", "%"), "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");

        assertThat(columns).hasSize(50 * 200 * 3).isSorted();
        assertThat(calls()).hasSize(1 + 50 * 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        table_schema = 'db_07' AND table_name = 'table_007'                   |    3 | 1
        table_schema = 'db_07' AND table_name IN ('table_007', 'table_008')   |    6 | 2
        'db_07' = table_schema                                                |  600 | 2
        table_schema = 'db_07' OR table_schema = 'db_08'                      | 1200 | 4
        table_schema IN ('db_07', 'DB_07') AND table_name = 'table_007'       |    3 | 1
        table_schema LIKE '%07'                                               |  600 | 3
        upper(table_schema) = 'DB_07' AND table_name LIKE 'table_00%'         |   30 | 3
        table_name = 'table_007'                                              |  150 | 51
        table_catalog = 'memory'                                              |    0 | 0
        """)
    void aFilterOnTheInformationSchemaNarrowsTheCalls(String filter, String columns, int calls) throws SQLException {
        assertThat(Sql.rows(connection, "SELECT count(*) FROM information_schema.columns WHERE " + filter))
                .containsExactly(columns);
        assertThat(calls()).hasSize(calls);
    }

    @Test
    void anOddTypeIsListedAsItIsStored() throws SQLException {
        assertThat(Sql.columns(
                        metadata.getColumns(null, "db\\_07", "%199", "%"), "COLUMN_NAME", "DATA_TYPE", "TYPE_NAME"))
                .containsExactly("id|1111|uniontype<int,string>", "note|1111|unknown", "day|91|DATE");
    }

    @Test
    void aForbiddenDatabaseIsLeftOutWithAWarningUnlessItIsAskedFor() throws SQLException {
        deny(request -> request.text().contains("db_03"));

        ResultSet tables = metadata.getTables(null, "db_0_", "%000", null);
        assertThat(Sql.columns(tables, "TABLE_SCHEM")).hasSize(9).doesNotContain("db_03");
        assertThat((Throwable) connection.getWarnings()).hasMessageContaining("glue.db_03 was left out");

        try (Statement statement = connection.createStatement()) {
            assertThat(Sql.rows(statement.executeQuery(
                            "SELECT count(*) FROM information_schema.tables WHERE table_schema < 'db_05'")))
                    .containsExactly("800");
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("glue.db_03 was left out");
        }

        for (String pattern : List.of("db\\_03", "db_03")) {
            assertThatThrownBy(() -> metadata.getTables(null, pattern, "%", null))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isEqualTo("42501"));
        }
    }

    @Test
    void anyOtherFailureOfADatabaseFailsTheListing() {
        aws.intercept((request, upstream) -> request.text().contains("db_03")
                ? LargeLake.failure("InvalidInputException")
                : lake.answer(request, upstream));

        assertThatThrownBy(() -> metadata.getTables(null, "db_0_", "%", null)).hasMessageContaining("db_03");
    }

    @Test
    void aThrottledListingLosesNothing() throws SQLException {
        Map<String, Integer> attempts = new ConcurrentHashMap<>();
        aws.intercept((request, upstream) -> attempts.merge(request.text(), 1, Integer::sum) == 1
                ? LargeLake.failure("ThrottlingException")
                : lake.answer(request, upstream));

        assertThat(Sql.columns(metadata.getTables(null, "db_0_", "%", null), "TABLE_NAME"))
                .hasSize(10 * 200);
        assertThat(attempts.values()).containsOnly(2);
    }

    @Test
    void theSchemasPropertySparesTheListOfDatabasesAndHidesNoTableFromQueries() throws SQLException {
        deny(request -> request.operation().equals("GetDatabases"));

        try (Connection narrow = connect("&schemas=db_09,DB_07,gone")) {
            assertThat(Sql.columns(narrow.getMetaData().getSchemas("glue", "%"), "TABLE_SCHEM"))
                    .containsExactly("db_07", "db_09");
            assertThat(Sql.columns(narrow.createStatement().executeQuery("SHOW ALL TABLES"), "schema"))
                    .containsOnly("db_07", "db_09");
            assertThat(Sql.rows(narrow, "FROM information_schema.tables WHERE table_schema = 'db_08'"))
                    .isEmpty();
            assertThat(Sql.rows(narrow, "FROM db_08.table_000 LIMIT 1")).containsExactly("0|n0|1992-01-02");
        }
    }

    @Test
    void theSchemasPropertyTakesStars() throws SQLException {
        try (Connection narrow = connect("&schemas=*9,db_10")) {
            assertThat(Sql.rows(narrow, "SELECT schema_name FROM glue.information_schema.schemata"))
                    .containsExactly("db_09", "db_10", "db_19", "db_29", "db_39", "db_49");
        }
    }

    @Test
    void theFirstPageOfRowsTakesFewRequests() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(200);
            assertThat(Sql.rows(statement.executeQuery("SELECT x.* FROM glue.db_07.table_007 x")))
                    .hasSize(200)
                    .startsWith("0|n0|1992-01-02")
                    .endsWith("19|n19|1992-01-08");
        }

        assertThat(LargeLake.DAYS).hasSize(2526);
        assertThat(calls()).filteredOn(call -> call.contains("Object")).hasSizeBetween(8, 20);
    }

    @ParameterizedTest
    @CsvSource({"2019-11-16, 2019-12-15", "2019-12-17, 2020-01-15"})
    void thirtyPartitionsCostAsManyCallsAmongAHundredThousandAsAmongAHundred(String from, String to)
            throws SQLException {
        List<List<String>> costs = new ArrayList<>();
        Sql.execute(connection, "SET enable_external_file_cache = false");
        for (int partitions : new int[] {100, 100_000}) {
            LocalDate first = LocalDate.of(2019, 12, 15).minusDays(partitions / 2);
            aws.intercept(new LargeLake(
                    data,
                    first.datesUntil(first.plusDays(partitions))
                            .map(LocalDate::toString)
                            .toList(),
                    1000));
            assertThat(Sql.rows(
                            connection,
                            "SELECT count(id) FROM db_07.table_007 WHERE day BETWEEN '%s' AND '%s'"
                                    .formatted(from, to)))
                    .containsExactly("900");
            costs.add(calls());
        }
        assertThat(costs.get(1))
                .containsExactlyInAnyOrderElementsOf(costs.get(0))
                .hasSizeLessThanOrEqualTo(2 + 2 + 30);
    }

    /** Each segment's pages come one after the other, and the segments after a first page that shows the table to be large. */
    @Test
    void eightSegmentsTakeAFifthOfTheRoundTripsOfOne() throws SQLException {
        LargeLake paged = new LargeLake(data, LargeLake.DAYS, 100);
        CountDownLatch sideBySide = new CountDownLatch(8);
        aws.intercept((request, upstream) -> {
            if (request.text().contains("\"TotalSegments\":8")) {
                sideBySide.countDown();
                if (!sideBySide.await(20, TimeUnit.SECONDS)) {
                    return LargeLake.failure("AccessDeniedException");
                }
            }
            return paged.answer(request, upstream);
        });
        assertThat(pagesBySegment(1).values()).containsExactly(26L);
        assertThat(pagesBySegment(8))
                .hasSize(1 + 8)
                .allSatisfy((segment, pages) -> assertThat(pages).isEqualTo(segment.isEmpty() ? 1 : 4));
    }

    private Map<String, Long> pagesBySegment(int segments) throws SQLException {
        Sql.execute(connection, "SET glue_get_partitions_segments = " + segments);
        assertThat(Sql.rows(connection, "EXPLAIN FROM db_07.table_007 WHERE month(day) = 13")
                        .get(0))
                .contains("0/2526");
        return aws.takeRequests().stream()
                .filter(request -> request.operation().equals("GetPartitions"))
                .collect(Collectors.groupingBy(
                        request -> PagedGlue.json(request)
                                .at("/Segment/SegmentNumber")
                                .asText(),
                        Collectors.counting()));
    }

    /** As Spark, Tableau and Metabase learn a table's columns, or whether they may read it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM db_07.table_007 WHERE 1=0",
                "SELECT * FROM (SELECT day, count(*) FROM db_07.table_007 GROUP BY day) SPARK_GEN_SUBQ_0 WHERE 1=0",
                "SELECT * FROM \"db_07\".\"table_007\" \"t\" WHERE (0=1)",
                "SELECT * FROM (SELECT * FROM db_07.table_007 ORDER BY id) \"Custom SQL Query\" LIMIT 0",
                "SELECT TRUE AS \"_\" FROM \"db_07\".\"table_007\" WHERE 1 <> 1 LIMIT 0"
            })
    void aProbeTouchesNeitherS3NorThePartitions(String probe) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(probe)) {
            assertThat(Sql.rows(statement.executeQuery())).isEmpty();
        }
        assertThat(calls()).containsOnly("GetTable");
    }

    @Test
    void anUnexecutedStatementKnowsItsColumnsFromOneCall() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT * FROM db_07.table_007")) {
            assertThat(statement.getMetaData().getColumnTypeName(3)).isEqualTo("DATE");
        }
        assertThat(calls()).containsExactly("GetTable");
    }

    private Connection connect(String properties) throws SQLException {
        return DriverJar.connect(LocalAws.jdbcUrl(aws.endpoint(), aws.endpoint()) + properties);
    }

    private void deny(Predicate<HttpMessage> forbidden) {
        aws.intercept((request, upstream) ->
                forbidden.test(request) ? LargeLake.failure("AccessDeniedException") : lake.answer(request, upstream));
    }

    /** The operations since the last call. */
    private List<String> calls() {
        return aws.takeRequests().stream().map(HttpMessage::operation).toList();
    }
}
