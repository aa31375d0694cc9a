package dev.gluejdbc.glue.testing;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gluejdbc.glue.aws.Endpoint;
import dev.gluejdbc.glue.aws.Network;
import dev.gluejdbc.runtime.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import software.amazon.awssdk.regions.Region;

/** An HTTP server on the loopback address that answers as a test says. While it runs, the JVM has made-up AWS keys. */
public final class FakeServer implements AutoCloseable {
    public static final String SECRET = "made-up-secret";

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    public volatile Function<Request, Reply> handler = request -> Reply.json("{}");
    private final HttpServer server;

    public record Request(String method, URI uri, Headers headers, String body) {
        /** Glue's name for the call. */
        public String operation() {
            return headers.getFirst("X-Amz-Target").replace("AWSGlue.", "");
        }
    }

    public record Reply(int status, Map<String, String> headers, String body) {
        /** Single quotes stand for double ones. */
        public static Reply json(String body) {
            return new Reply(200, Map.of(), body.replace('\'', '"'));
        }

        public static Reply glueError(String code, String message) {
            return new Reply(400, Map.of(), "{\"__type\":\"%s\",\"message\":\"%s\"}".formatted(code, message));
        }

        public static Reply s3Error(int status, String code) {
            return new Reply(status, Map.of(), "<Error><Code>%s</Code><Message>No</Message></Error>".formatted(code));
        }
    }

    public FakeServer() {
        System.setProperty("aws.accessKeyId", "made-up-key");
        System.setProperty("aws.secretAccessKey", SECRET);
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    public Endpoint endpoint() {
        return new Endpoint(
                Region.EU_CENTRAL_1,
                Optional.of(URI.create("http://127.0.0.1:" + server.getAddress().getPort())),
                Optional.empty(),
                Network.of(Settings.DEFAULTS));
    }

    /** Gives these replies in turn, and the last one from then on. */
    public void reply(Reply... replies) {
        AtomicInteger next = new AtomicInteger();
        handler = request -> replies[Math.min(next.getAndIncrement(), replies.length - 1)];
    }

    public void stopListening() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            requests.add(request);
            Reply reply = handler.apply(request);
            byte[] body =
                    request.method().equals("HEAD") ? new byte[0] : reply.body().getBytes(StandardCharsets.UTF_8);
            reply.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() {
        stopListening();
        System.clearProperty("aws.accessKeyId");
        System.clearProperty("aws.secretAccessKey");
    }
}
