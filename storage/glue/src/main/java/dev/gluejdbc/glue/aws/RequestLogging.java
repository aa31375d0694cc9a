package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.log.HttpLog;
import java.time.Instant;
import java.util.Optional;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Puts a shared client's requests into the log that each of them carries, if any. */
final class RequestLogging implements ExecutionInterceptor {
    static final ExecutionAttribute<HttpLog> LOG = new ExecutionAttribute<>("GlueJdbcHttpLog");

    private static final ExecutionAttribute<Sent> UNANSWERED = new ExecutionAttribute<>("GlueJdbcUnanswered");

    private record Sent(SdkHttpRequest request, Instant start) {}

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        if (attributes.getAttribute(LOG) != null) {
            attributes.putAttribute(UNANSWERED, new Sent(context.httpRequest(), Instant.now()));
        }
    }

    @Override
    public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes attributes) {
        record(Optional.of(context.httpResponse()), attributes);
    }

    @Override
    public void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        record(context.httpResponse(), attributes);
    }

    private static void record(Optional<SdkHttpResponse> response, ExecutionAttributes attributes) {
        Sent sent = attributes.getAttribute(UNANSWERED);
        if (sent != null) {
            attributes.putAttribute(UNANSWERED, null);
            attributes.getAttribute(LOG).record(sent.request(), sent.start(), response);
        }
    }
}
