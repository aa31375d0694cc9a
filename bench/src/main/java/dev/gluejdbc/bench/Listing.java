package dev.gluejdbc.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.compose.Proxy;
import dev.gluejdbc.compose.Upstream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the partitions of a table in eight segments and in one. It is its own Glue, because moto ignores segments. */
final class Listing implements Interceptor {
    private static final int PARTITIONS = 2526;
    private static final int PAGE_SIZE = 100;
    private static final Duration PAGE_TIME = Duration.ofMillis(200);
    private static final String NAME = "Listing";
    private static final String QUERY = "SELECT count(*), count(DISTINCT day) FROM glue_partitions('lake.events')";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String STORAGE = """
        {"Location": "s3://lake/events/%s", "Columns": [{"Name": "id", "Type": "bigint"}],
         "InputFormat": "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
         "SerdeInfo": {"SerializationLibrary": "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"}}
        """;
    private static final String TABLE = """
        {"Table": {"Name": "events", "DatabaseName": "lake", "TableType": "EXTERNAL_TABLE",
         "PartitionKeys": [{"Name": "day", "Type": "int"}], "StorageDescriptor": %s}}
        """.formatted(STORAGE.formatted(""));

    private Listing() {}

    static Report measure(Options options) throws IOException, InterruptedException {
        System.out.printf(
                "%n%d partitions in 8 segments and serially, at %d ms a page of %d, best of %d%n%n",
                PARTITIONS, PAGE_TIME.toMillis(), PAGE_SIZE, options.passes);
        // No request is passed on, so no server stands behind the proxy.
        try (Proxy glue = new Proxy(URI.create("http://127.0.0.1:0"))) {
            glue.intercept(new Listing());
            Engine engine = options.ours(
                    LocalAws.jdbcUrl(glue.endpoint(), glue.endpoint()), List.of("SET metadata_cache_seconds = 0"));
            return new Report(
                            "Serial",
                            List.of(NAME),
                            engine.measure(inSegments(8), options.passes),
                            engine.measure(inSegments(1), options.passes))
                    .print();
        }
    }

    private static List<List<Trial>> inSegments(int segments) {
        Answer all = new Answer(List.of(List.of(String.valueOf(PARTITIONS), String.valueOf(PARTITIONS))));
        return List.of(List.of(new Trial(NAME, List.of("SET glue_get_partitions_segments = " + segments), QUERY, all)));
    }

    @Override
    public HttpMessage answer(HttpMessage request, Upstream upstream) throws IOException, InterruptedException {
        return switch (request.operation()) {
            case "GetDatabases" -> reply(200, "{\"DatabaseList\": [{\"Name\": \"lake\"}]}");
            case "GetDatabase" -> reply(200, "{\"Database\": {\"Name\": \"lake\"}}");
            case "GetTable" -> reply(200, TABLE);
            case "GetPartitions" -> reply(200, page(JSON.readTree(request.text())));
            default -> reply(400, "{\"__type\": \"InvalidInputException\", \"message\": \"This Glue only lists.\"}");
        };
    }

    /** A segment holds every n-th day, and a token is the day that comes next. */
    private static String page(JsonNode request) throws InterruptedException {
        long due = System.nanoTime() + PAGE_TIME.toNanos();
        int step = request.at("/Segment/TotalSegments").asInt(1);
        int first = request.path("NextToken")
                .asInt(request.at("/Segment/SegmentNumber").asInt(0));
        int next = first + step * PAGE_SIZE;
        String page = IntStream.iterate(first, day -> day < Math.min(next, PARTITIONS), day -> day + step)
                .mapToObj(day -> "{\"Values\": [\"" + day + "\"], \"StorageDescriptor\": "
                        + STORAGE.formatted("day=" + day) + "}")
                .collect(Collectors.joining(
                        ", ", "{\"Partitions\": [", next < PARTITIONS ? "], \"NextToken\": \"" + next + "\"}" : "]}"));
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        return page;
    }

    private static HttpMessage reply(int status, String json) {
        return HttpMessage.reply(status, "application/x-amz-json-1.1", json);
    }
}
