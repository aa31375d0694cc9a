package dev.gluejdbc.compose;

import java.io.IOException;
import java.time.Duration;

/** Decides what a {@link Proxy} answers. It is called from many threads at once. */
@FunctionalInterface
public interface Interceptor {
    Interceptor PASS = (request, upstream) -> upstream.send(request);

    /** Throwing an {@link IOException} drops the client's connection without a reply. */
    HttpMessage answer(HttpMessage request, Upstream upstream) throws IOException, InterruptedException;

    /** Stands in for the round trip to a distant server. */
    static Interceptor delay(Duration latency) {
        return (request, upstream) -> {
            Thread.sleep(latency.toMillis());
            return upstream.send(request);
        };
    }
}
