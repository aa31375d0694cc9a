package dev.gluejdbc.glue.log;

import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import java.time.Instant;
import java.util.Optional;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Where one statement's requests to one service are noted: on its meter, and in the connection's log if that is on. */
public final class HttpLog {
    public static final Setting<Boolean> GLUE_CALLS =
            Setting.flag("glue_network_calls_via_duckdb", "Whether Glue's calls appear in the HTTP log.", true);

    private final Meter meter;
    private final Cost cost;
    private final Optional<Exchanges> exchanges;

    private HttpLog(Meter meter, Cost cost, Optional<Exchanges> exchanges) {
        this.meter = meter;
        this.cost = cost;
        this.exchanges = exchanges;
    }

    public static HttpLog forS3(QueryContext context) {
        return new HttpLog(context.meter(), Cost.REQUESTS, Exchanges.ifEnabled(context));
    }

    public static HttpLog forGlue(QueryContext context) {
        return new HttpLog(
                context.meter(),
                Cost.CATALOG_CALLS,
                Exchanges.ifEnabled(context).filter(log -> context.setting(GLUE_CALLS)));
    }

    public HttpLog chargedTo(Meter part) {
        return new HttpLog(part, cost, exchanges);
    }

    /** Notes one attempt. */
    public void record(SdkHttpRequest request, Instant start, Optional<SdkHttpResponse> response) {
        meter.add(cost, 1);
        exchanges.ifPresent(log -> log.record(request, start, response));
    }

    /** Notes that some of a file's bytes have arrived. */
    public void received(int bytes) {
        meter.add(Cost.BYTES, bytes);
    }
}
