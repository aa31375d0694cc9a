package dev.gluejdbc.glue.aws;

import dev.gluejdbc.runtime.SharedRuntime;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsAsyncClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.config.SdkAdvancedAsyncClientOption;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.utils.ThreadFactoryBuilder;

/**
 * The SDK's clients, one for each endpoint, built on first use. They hold no keys: each request brings its {@link
 * Credentials}. Their futures complete on network threads, so whatever is chained to them must be quick.
 */
public final class AwsClients implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 256;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

    /** S3 starts to answer within a second, while Glue can think for long about a table of many partitions. */
    private static final Duration S3_SILENCE = Duration.ofSeconds(10);

    private static final Duration GLUE_SILENCE = Duration.ofSeconds(60);

    private final SdkEventLoopGroup network;
    private final ScheduledThreadPoolExecutor timer;
    private final Map<Pool, SdkAsyncHttpClient> pools = new ConcurrentHashMap<>();
    private final Map<Endpoint, S3AsyncClient> s3Clients = new ConcurrentHashMap<>();
    private final Map<Endpoint, DirectGets> directGets = new ConcurrentHashMap<>();
    private final Map<Endpoint, GlueAsyncClient> glueClients = new ConcurrentHashMap<>();

    private record Pool(Duration silence, Optional<HttpProxy> proxy) {}

    private AwsClients() {
        network = SdkEventLoopGroup.builder()
                .numberOfThreads(Math.max(1, Runtime.getRuntime().availableProcessors() / 2))
                .threadFactory(daemons("glue-jdbc-network").build())
                .build();
        timer = new ScheduledThreadPoolExecutor(1, daemons("glue-jdbc-timer").build());
        timer.setRemoveOnCancelPolicy(true);
    }

    public static AwsClients of(SharedRuntime runtime) {
        return runtime.shared(AwsClients.class, AwsClients.class, AwsClients::new);
    }

    public Retries retries() {
        return new Retries(timer);
    }

    /** For requests that these credentials sign. */
    public Retries retries(Credentials credentials) {
        return retries();
    }

    public GlueAsyncClient glue(Endpoint endpoint) {
        return glueClients.computeIfAbsent(
                endpoint,
                at -> configure(GlueAsyncClient.builder(), at, http(GLUE_SILENCE, at))
                        .build());
    }

    /** An endpoint that the environment or the profile names shows only once a client has been built. */
    public S3AsyncClient s3(Endpoint endpoint) {
        return s3Clients.computeIfAbsent(endpoint, at -> {
            S3AsyncClient client = buildS3(at);
            Optional<URI> url = client.serviceClientConfiguration().endpointOverride();
            if (at.url().isPresent() || url.isEmpty()) {
                return client;
            }
            client.close();
            return buildS3(at.at(url));
        });
    }

    public DirectGets directGets(Endpoint endpoint) {
        return directGets.computeIfAbsent(endpoint, at -> new DirectGets(http(S3_SILENCE, at), s3(at), at.region()));
    }

    private S3AsyncClient buildS3(Endpoint endpoint) {
        boolean custom = endpoint.url().isPresent();
        return configure(S3AsyncClient.builder(), endpoint, http(S3_SILENCE, endpoint))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(
                        s3 -> s3.pathStyleAccessEnabled(endpoint.pathStyle().orElse(custom)))
                .crossRegionAccessEnabled(!custom)
                .build();
    }

    private <B extends AwsAsyncClientBuilder<B, ?> & AwsClientBuilder<B, ?>> B configure(
            B builder, Endpoint endpoint, SdkAsyncHttpClient http) {
        endpoint.url().ifPresent(builder::endpointOverride);
        Executor inPlace = Runnable::run;
        return builder.region(endpoint.region())
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .httpClient(http)
                .asyncConfiguration(
                        async -> async.advancedOption(SdkAdvancedAsyncClientOption.FUTURE_COMPLETION_EXECUTOR, inPlace))
                .overrideConfiguration(client -> client.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .scheduledExecutorService(timer)
                        .addExecutionInterceptor(new Logging()));
    }

    /** Each statement bounds its own requests, so the pool's queue only has to hold the sum of them. */
    private SdkAsyncHttpClient http(Duration silence, Endpoint endpoint) {
        return pools.computeIfAbsent(
                new Pool(silence, endpoint.proxy()),
                pool -> NettyNioAsyncHttpClient.builder()
                        .applyMutation(http ->
                                pool.proxy().map(HttpProxy::configuration).ifPresent(http::proxyConfiguration))
                        .eventLoopGroup(network)
                        .maxConcurrency(MAX_CONNECTIONS)
                        .maxPendingConnectionAcquires(Integer.MAX_VALUE)
                        .connectionAcquisitionTimeout(Duration.ofMinutes(5))
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .readTimeout(silence)
                        .build());
    }

    private static ThreadFactoryBuilder daemons(String name) {
        return new ThreadFactoryBuilder().threadNamePrefix(name).daemonThreads(true);
    }

    @Override
    public void close() {
        s3Clients.values().forEach(S3AsyncClient::close);
        glueClients.values().forEach(GlueAsyncClient::close);
        pools.values().forEach(SdkAsyncHttpClient::close);
        timer.shutdownNow();
        network.eventLoopGroup().shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
