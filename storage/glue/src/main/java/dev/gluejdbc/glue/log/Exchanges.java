package dev.gluejdbc.glue.log;

import dev.gluejdbc.runtime.QueryContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import software.amazon.awssdk.http.SdkHttpHeaders;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** The latest requests of one connection, each attempt by itself. It keeps no bodies and nothing that could sign a request. */
final class Exchanges {

    private static final int MAX_ENTRIES = 10_000;
    private static final int MAX_HEADER_LENGTH = 512;
    private static final Pattern CONFIDENTIAL =
            Pattern.compile("authorization|cookie|token|credential|signature|customer-key");

    private final Deque<Exchange> exchanges = new ArrayDeque<>();
    private volatile boolean enabled;

    /** @param reply absent if none came */
    record Exchange(
            String method,
            String url,
            Instant start,
            Duration duration,
            Map<String, String> headers,
            Optional<Reply> reply) {}

    record Reply(int status, String reason, Map<String, String> headers) {}

    static Exchanges of(QueryContext context) {
        return context.connection().own(Exchanges.class, Exchanges::new);
    }

    static Optional<Exchanges> ifEnabled(QueryContext context) {
        return Optional.of(of(context)).filter(log -> log.enabled);
    }

    void record(SdkHttpRequest request, Instant start, Optional<SdkHttpResponse> response) {
        add(new Exchange(
                request.method().name(),
                request.getUri().toString(),
                start,
                Duration.between(start, Instant.now()),
                shown(request),
                response.map(reply ->
                        new Reply(reply.statusCode(), reply.statusText().orElse(""), shown(reply)))));
    }

    void setEnabled(boolean on) {
        enabled = on;
    }

    synchronized void clear() {
        exchanges.clear();
    }

    synchronized List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    private synchronized void add(Exchange exchange) {
        if (exchanges.size() == MAX_ENTRIES) {
            exchanges.removeFirst();
        }
        exchanges.add(exchange);
    }

    private static Map<String, String> shown(SdkHttpHeaders message) {
        Map<String, String> headers = new TreeMap<>();
        message.forEachHeader((name, values) -> {
            String key = name.toLowerCase(Locale.ROOT);
            String value = String.join(", ", values);
            headers.put(
                    key,
                    CONFIDENTIAL.matcher(key).find()
                            ? "redacted"
                            : value.substring(0, Math.min(value.length(), MAX_HEADER_LENGTH)));
        });
        return headers;
    }
}
