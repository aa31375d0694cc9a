package dev.gluejdbc.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.Upstream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Makes moto list as Glue does. moto sends everything at once, in order, to every segment; this honours segments and
 * sends unsorted pages, the second of them empty.
 */
public record PagedGlue(int pageSize, boolean honoursSegments) implements Interceptor {
    public static final String CONTENT_TYPE = "application/x-amz-json-1.1";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> LIST_FIELDS =
            Map.of("GetDatabases", "DatabaseList", "GetTables", "TableList", "GetPartitions", "Partitions");

    public PagedGlue(int pageSize) {
        this(pageSize, true);
    }

    public static JsonNode json(HttpMessage message) {
        try {
            return JSON.readTree(message.text());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public HttpMessage answer(HttpMessage request, Upstream upstream) throws IOException {
        HttpMessage whole = upstream.send(request);
        String field = LIST_FIELDS.get(request.operation());
        if (field == null || whole.status() != 200) {
            return whole;
        }
        JsonNode asked = json(request);
        int segments = asked.at("/Segment/TotalSegments").asInt(1);
        int segment = asked.at("/Segment/SegmentNumber").asInt(0);
        List<JsonNode> items = json(whole)
                .path(field)
                .valueStream()
                .filter(item -> !honoursSegments || Math.floorMod(scatter(item) >> 8, segments) == segment)
                .sorted(Comparator.comparingInt(PagedGlue::scatter))
                .toList();
        int page = asked.path("NextToken").asInt(0);
        int from = Math.max(0, page - 1) * pageSize;
        int to = Math.min(items.size(), from + pageSize);
        ObjectNode reply = JSON.createObjectNode();
        reply.putArray(field).addAll(page == 1 ? List.of() : items.subList(from, to));
        if (page == 1 || to < items.size()) {
            reply.put("NextToken", String.valueOf(page + 1));
        }
        return HttpMessage.reply(200, CONTENT_TYPE, reply.toString());
    }

    private static int scatter(JsonNode item) {
        return item.path(item.has("Values") ? "Values" : "Name").toString().hashCode() * 0x9E3779B1;
    }
}
