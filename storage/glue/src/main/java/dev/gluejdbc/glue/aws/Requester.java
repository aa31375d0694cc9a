package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.log.HttpLog;
import java.util.Map;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;

/** What one statement adds to each request that it sends through a shared client. */
public record Requester(Credentials credentials, HttpLog log, Map<String, String> headers) {
    public AwsRequestOverrideConfiguration signing() {
        AwsRequestOverrideConfiguration.Builder request =
                AwsRequestOverrideConfiguration.builder().credentialsProvider(credentials);
        request.putExecutionAttribute(RequestLogging.LOG, log);
        headers.forEach(request::putHeader);
        return request.build();
    }

    /** See {@link Credentials#identity}. */
    public Object identity() {
        return credentials.identity();
    }
}
