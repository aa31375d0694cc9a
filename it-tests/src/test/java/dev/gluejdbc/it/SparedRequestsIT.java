package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Lake;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What each way of fetching less, or sooner, does to the requests. The answers are those with it switched off. */
class SparedRequestsIT extends OnMeteredServers {
    private static final int ROW_GROUPS = 20;

    private record Cost(int gets, int listings, long bytes) {}

    @BeforeEach
    void fetchEachTime() throws SQLException {
        execute("SET enable_external_file_cache = false");
    }

    /** The table {@code log}, of one file in which {@code id} ascends and {@code shuffled} has the same values in no order. */
    private void createLog() throws SQLException, IOException {
        put(
                "log/data.parquet",
                parquet(
                        "SELECT i AS id, i * 7919 %% %1$d AS shuffled FROM range(%1$d) numbers(i)"
                                .formatted(ROW_GROUPS * 51_200),
                        "ROW_GROUP_SIZE 51200",
                        "COMPRESSION zstd"));
        lake.createTable("log", List.of(Lake.column("id", "bigint"), Lake.column("shuffled", "bigint")), List.of());
    }

    private void createKeys(long... ids) throws SQLException, IOException {
        putIds("keys/data.parquet", ids);
        lake.createTable("keys", ID, List.of());
    }

    private Cost costOf(String query, String... expected) throws SQLException {
        s3.takeRequests();
        takeBytes();
        assertThat(rows(query)).containsExactly(expected);
        List<HttpMessage> requests = s3.takeRequests();
        return new Cost(
                only("GetObject", requests).size(), listedPrefixes(requests).size(), takeBytes());
    }

    private Cost costWithout(String optimization, String query, String... expected) throws SQLException {
        execute("SET disabled_optimizers = '" + optimization + "'");
        Cost cost = costOf(query, expected);
        execute("RESET disabled_optimizers");
        return cost;
    }

    @Test
    void aTableThatIsScannedTwiceIsFetchedOnce() throws Exception {
        createEvents(6);
        String ofTable = "SELECT sum(id) FROM events UNION ALL SELECT sum(id * day) FROM events";
        assertThat(costOf(ofTable, "18", "45").gets()).isEqualTo(6);
        assertThat(costWithout("shared_fetch", ofTable, "18", "45").gets()).isEqualTo(12);

        // The footer that binding reads is apart from those.
        String ofFiles = ofTable.replace("events", "read_parquet('%s')".formatted(lake.location("events/*/*")));
        assertThat(costOf(ofFiles, "18", "45").gets()).isEqualTo(6 + 1);
    }

    @Test
    void aLaterScanFetchesWhileTheEarlierStillWaits() throws Exception {
        createKeys(2);
        createEvents(6);
        CountDownLatch asked = new CountDownLatch(6);
        s3.intercept((request, upstream) -> {
            if (request.key().contains("events")) {
                asked.countDown();
            } else if (request.key().contains("keys") && !asked.await(20, TimeUnit.SECONDS)) {
                return HttpMessage.reply(403, "application/xml", "");
            }
            return upstream.send(request);
        });
        assertThat(costOf("SELECT sum(id) FROM keys UNION ALL SELECT sum(id) FROM events", "2", "18")
                        .gets())
                .isEqualTo(1 + 6);
    }

    @Test
    void fetchingEarlyTakesNothingThatJoinKeysSpare() throws Exception {
        createKeys(3);
        createEvents(12);
        createLog();
        for (String query : List.of(
                "SELECT sum(events.id) FROM events JOIN keys ON day = keys.id",
                "SELECT sum(shuffled) // 7919 FROM log JOIN keys USING (id)",
                "SELECT 3 * count(log.id) FROM log JOIN (SELECT id + 500000 AS wanted FROM keys) ON shuffled = wanted")) {
            assertThat(costOf(query, "3")).as(query).isEqualTo(costWithout("early_fetch", query, "3"));
        }
    }

    @Test
    void aFailureOfAnEarlyFetchIsReportedOnlyIfTheScanRuns() throws Exception {
        createKeys(2);
        createEvents(2);
        put("events/day=1/broken.parquet", new byte[100]);
        String join = "SELECT count(*) FROM events SEMI JOIN (FROM keys WHERE id * id = %d) USING (id)";
        execute("SET disabled_optimizers = 'join_order'");
        assertThat(rows(join.formatted(5))).containsExactly("0");
        assertThatThrownBy(() -> rows(join.formatted(4))).hasMessageContaining("broken.parquet");
    }

    @Test
    void aTopNReadsOnlyTheEndOfASortedFileThatItNeeds() throws Exception {
        createLog();
        String first = "SELECT id, shuffled FROM log ORDER BY id LIMIT 2";
        String last = "SELECT id FROM log WHERE shuffled >= 0 ORDER BY id DESC LIMIT 2 OFFSET 1";
        assertThat(costOf(first, "0|0", "1|7919").gets()).isLessThanOrEqualTo(1 + 6);
        assertThat(costOf(last, "1023998", "1023997").gets()).isLessThanOrEqualTo(1 + 6);
        assertThat(costWithout("top_n_pushdown", last, "1023998", "1023997").gets())
                .isEqualTo(1 + ROW_GROUPS);
    }

    @Test
    void aTopNOnAPartitionKeyListsFewPartitionsAndBreaksTiesAsEver() throws Exception {
        createEvents(40);
        execute("SET threads = 1");
        Cost cost = costOf("SELECT day, id FROM events ORDER BY day DESC LIMIT 1", "39|1");
        assertThat(cost.gets()).isLessThanOrEqualTo(4);
        assertThat(cost.listings()).isLessThanOrEqualTo(4);
        costOf("SELECT id, day FROM events ORDER BY id DESC LIMIT 3", "2|0", "2|1", "2|2");
    }

    @Test
    void aLookupAsksTheBloomFiltersFirst() throws Exception {
        put(
                "t/data.parquet",
                parquet(
                        "SELECT i * 7 % 1000 * 20 + i // 51200 AS id, (hash(i) >> 1)::BIGINT AS noise FROM range(512000) numbers(i)",
                        "ROW_GROUP_SIZE 51200"));
        lake.createTable("t", List.of(Lake.column("id", "bigint"), Lake.column("noise", "bigint")), List.of());
        String query = "SELECT count(noise) FROM t WHERE id = 10004";
        Cost cost = costOf(query, "51");
        assertThat(cost.gets()).as("the footer, the filters and a row group").isEqualTo(3);
        assertThat(costWithout("bloom_filter_pruning", query, "51").bytes()).isGreaterThan(5 * cost.bytes());
    }

    @Test
    void aRequestThatStragglesIsSentAgainWhileTheFirstStillWaits() throws Exception {
        createEvents(40);
        // Without retries no request is given up early.
        execute("SET retries = 0");
        CountDownLatch twice = new CountDownLatch(2);
        s3.intercept((request, upstream) -> {
            if (request.key().contains("day=7/")) {
                twice.countDown();
                if (!twice.await(20, TimeUnit.SECONDS)) {
                    return HttpMessage.reply(403, "application/xml", "");
                }
            }
            return upstream.send(request);
        });
        assertThat(costOf("SELECT sum(id * day) FROM events", "2340").gets()).isEqualTo(40 + 1);
    }

    @Test
    void extremesAndCountsComeFromTheFooter() throws Exception {
        createLog();
        String query = "SELECT count(*), min(id), max(id), max(shuffled) FROM log";
        String answer = "1024000|0|1023999|1023999";
        assertThat(costOf(query, answer)).isEqualTo(new Cost(1, 1, 128 << 10));
        assertThat(costWithout("extremes_from_statistics", query, answer).gets())
                .isEqualTo(1 + ROW_GROUPS);
    }
}
