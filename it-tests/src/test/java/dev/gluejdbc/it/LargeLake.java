package dev.gluejdbc.it;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.Upstream;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Answers as Glue and S3 would for a lake that the servers would take minutes to load: 50 databases of 200 tables, each
 * with 2,526 daily partitions that hold the same Parquet file. Glue's listings come in full pages and in falling order.
 */
final class LargeLake implements Interceptor {
    static final List<String> DATABASES =
            IntStream.range(0, 50).mapToObj("db_%02d"::formatted).toList();
    static final List<String> TABLES =
            IntStream.range(0, 200).mapToObj("table_%03d"::formatted).toList();
    static final List<String> DAYS = LocalDate.of(1992, 1, 2)
            .datesUntil(LocalDate.of(1998, 12, 2))
            .map(LocalDate::toString)
            .toList();

    /** In each database, it has a column of a type that does not exist and one without a type. */
    static final String ODD_TABLE = "table_199";

    private static final int ENTRIES_PER_PAGE = 100;
    private static final int ITEMS_PER_PAGE = 1000;

    private final byte[] file;
    private final List<String> days;
    private final int partitionsPerPage;

    /** The file has the columns {@code id} and {@code note}. */
    LargeLake(byte[] file) {
        this(file, DAYS, ITEMS_PER_PAGE);
    }

    LargeLake(byte[] file, List<String> days, int partitionsPerPage) {
        this.file = file;
        this.days = days;
        this.partitionsPerPage = partitionsPerPage;
    }

    static HttpMessage failure(String code) {
        return HttpMessage.reply(
                400, PagedGlue.CONTENT_TYPE, "{\"__type\": \"%s\", \"Message\": \"Refused.\"}".formatted(code));
    }

    @Override
    public HttpMessage answer(HttpMessage request, Upstream unused) {
        return switch (request.operation()) {
            case "ListObjectsV2" -> listObjects(request);
            case "GetObject" -> getObject(request);
            default -> glue(request.operation(), PagedGlue.json(request));
        };
    }

    private HttpMessage glue(String operation, JsonNode call) {
        String name = call.path("Name").asText();
        String database = operation.equals("GetDatabase")
                ? name
                : call.path("DatabaseName").asText(DATABASES.get(0));
        if (!DATABASES.contains(database) || (operation.equals("GetTable") && !TABLES.contains(name))) {
            return failure("EntityNotFoundException");
        }
        String body = switch (operation) {
            case "GetDatabase" -> "\"Database\": " + database(name);
            case "GetTable" -> "\"Table\": " + table(database, name);
            case "GetDatabases" -> page("DatabaseList", DATABASES, ENTRIES_PER_PAGE, call, LargeLake::database);
            case "GetTables" -> page("TableList", TABLES, ENTRIES_PER_PAGE, call, table -> table(database, table));
            case "GetPartitions" ->
                page(
                        "Partitions",
                        daysOf(call),
                        partitionsPerPage,
                        call,
                        day -> partition(database + "/" + call.path("TableName").asText(), day));
            default -> throw new IllegalArgumentException("The large lake does not answer " + operation);
        };
        return HttpMessage.reply(200, PagedGlue.CONTENT_TYPE, "{" + body + "}");
    }

    /** Of an expression it knows only inclusive bounds. */
    private List<String> daysOf(JsonNode call) {
        String from = bound(call, ">=").orElse("");
        String to = bound(call, "<=").orElse("9999");
        int segments = call.at("/Segment/TotalSegments").asInt(1);
        return IntStream.iterate(
                        call.at("/Segment/SegmentNumber").asInt(0), day -> day < days.size(), day -> day + segments)
                .mapToObj(days::get)
                .filter(day -> day.compareTo(from) >= 0 && day.compareTo(to) <= 0)
                .toList();
    }

    private static Optional<String> bound(JsonNode call, String operator) {
        return Pattern.compile("day " + operator + " '(.*?)'")
                .matcher(call.path("Expression").asText())
                .results()
                .map(found -> found.group(1))
                .findAny();
    }

    private static String page(
            String field, List<String> names, int maxSize, JsonNode call, Function<String, String> entry) {
        int from = call.path("NextToken").asInt(0);
        int to = Math.min(
                names.size(), from + Math.min(maxSize, call.path("MaxResults").asInt(maxSize)));
        return IntStream.range(from, to)
                        .mapToObj(index -> entry.apply(names.get(names.size() - 1 - index)))
                        .collect(Collectors.joining(",", "\"" + field + "\": [", "]"))
                + (to < names.size() ? ", \"NextToken\": \"" + to + "\"" : "");
    }

    private static String database(String name) {
        return "{\"Name\": \"%s\"}".formatted(name);
    }

    private static String table(String database, String name) {
        String columns = name.equals(ODD_TABLE) ? """
            {"Name": "id", "Type": "uniontype<int,string>"}, {"Name": "note"}\
            """ : """
                      {"Name": "id", "Type": "bigint"}, {"Name": "note", "Type": "string"}\
                      """;
        return """
            {"Name": "%s", "DatabaseName": "%s", "PartitionKeys": [{"Name": "day", "Type": "date"}], "StorageDescriptor": %s}\
            """.formatted(name, database, storage(database + "/" + name, columns));
    }

    private static String partition(String table, String day) {
        return "{\"Values\": [\"%s\"], \"StorageDescriptor\": %s}".formatted(day, storage(table + "/day=" + day, ""));
    }

    private static String storage(String path, String columns) {
        return """
            {"Location": "s3://lake/%s", "Columns": [%s],
             "SerdeInfo": {"SerializationLibrary": "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"}}\
            """.formatted(path, columns);
    }

    private HttpMessage listObjects(HttpMessage request) {
        String prefix = request.parameter("prefix").orElseThrow();
        String table = prefix.replaceFirst("(/[^/]+/).*", "$1");
        List<String> keys = days.stream()
                .map(day -> table + "day=" + day + "/data.parquet")
                .filter(key -> key.startsWith(prefix))
                .toList();
        int from =
                request.parameter("continuation-token").map(Integer::parseInt).orElse(0);
        int to = Math.min(keys.size(), from + ITEMS_PER_PAGE);
        String contents = keys.subList(from, to).stream()
                .map(key ->
                        "<Contents><Key>%s</Key><Size>%d</Size><ETag>\"same\"</ETag><LastModified>2024-01-01T00:00:00Z</LastModified></Contents>"
                                .formatted(key, file.length))
                .collect(Collectors.joining());
        String more = to < keys.size() ? "<NextContinuationToken>" + to + "</NextContinuationToken>" : "";
        return HttpMessage.reply(
                200,
                "application/xml",
                "<ListBucketResult><IsTruncated>%b</IsTruncated>%s%s</ListBucketResult>"
                        .formatted(to < keys.size(), more, contents));
    }

    /** The file is small enough to be asked for whole. */
    private HttpMessage getObject(HttpMessage request) {
        HttpMessage reply =
                HttpMessage.reply(request.header("Range").isEmpty() ? 200 : 206, "application/octet-stream", file);
        reply.setHeader("Content-Range", "bytes 0-%d/%d".formatted(file.length - 1, file.length));
        reply.setHeader("ETag", "\"same\"");
        return reply;
    }
}
