package dev.gluejdbc.glue.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;

class ExchangesTest {
    @Test
    void onlyTheLatestRequestsAndTheStartOfEachHeaderAreKept() {
        Exchanges log = new Exchanges();
        String header = "x".repeat(600);
        for (int number = 0; number < 10_005; number++) {
            SdkHttpRequest request = SdkHttpRequest.builder()
                    .method(SdkHttpMethod.GET)
                    .uri(URI.create("http://127.0.0.1/" + number))
                    .putHeader("Note", header)
                    .build();
            log.record(request, Instant.now(), Optional.empty());
        }

        assertThat(log.exchanges()).hasSize(10_000);
        assertThat(log.exchanges().get(0).url()).isEqualTo("http://127.0.0.1/5");
        assertThat(log.exchanges().get(0).headers().get("note")).hasSize(512);
    }
}
