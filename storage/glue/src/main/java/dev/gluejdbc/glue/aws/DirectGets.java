package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.log.HttpLog;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * GETs from S3 made with only the SDK's signer and its HTTP client. A scan of many small files is bound by the CPU that
 * each request takes, most of which the full client spends on endpoint rules, interceptors and metrics. This follows no
 * redirects and knows no errors: after any failure, the caller asks the full client. It only learns a bucket's region.
 */
public final class DirectGets {
    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final SdkAsyncHttpClient http;
    private final S3AsyncClient s3;
    private final Region region;

    /** Empty for a bucket that only the full client can read. */
    private final Map<String, Optional<Place>> buckets = new ConcurrentHashMap<>();

    /** The buckets that have answered here, so that a later 400 is about something else, such as expired keys. */
    private final Set<String> proven = ConcurrentHashMap.newKeySet();

    /** A request for the top of a bucket, and the region to sign it for. */
    private record Place(SdkHttpRequest top, Region region) {}

    /** Takes a reply. */
    @FunctionalInterface
    public interface Receiver {
        /** The subscriber of the body, which completes {@code done}; empty if the reply is not the expected one. */
        Optional<Subscriber<ByteBuffer>> accept(SdkHttpResponse reply, CompletableFuture<Void> done);
    }

    DirectGets(SdkAsyncHttpClient http, S3AsyncClient s3, Region region) {
        this.http = http;
        this.s3 = s3;
        this.region = region;
    }

    /** Completes with false if the full client has to be asked. Cancelling stops the request. */
    public CompletableFuture<Boolean> get(
            String bucket, String key, Map<String, String> headers, Requester requester, Receiver receiver) {
        return buckets.computeIfAbsent(bucket, absent -> Optional.of(placeOf(bucket, region)))
                .map(place -> Futures.chain(requester.credentials().ready(), keys -> {
                    SdkHttpRequest.Builder request = place.top().toBuilder()
                            .encodedPath(place.top().encodedPath() + SdkHttpUtils.urlEncodeIgnoreSlashes(key));
                    headers.forEach(request::putHeader);
                    requester.headers().forEach(request::putHeader);
                    return send(
                            sign(request.build(), keys, place.region()),
                            requester,
                            new Handler(bucket, place, receiver));
                }))
                .orElseGet(() -> CompletableFuture.completedFuture(false));
    }

    private CompletableFuture<Boolean> send(SdkHttpRequest signed, Requester requester, Handler handler) {
        handler.logTo(requester.log(), signed);
        CompletableFuture<Void> exchange = http.execute(AsyncExecuteRequest.builder()
                .request(signed)
                .requestContentPublisher(Content.NONE)
                .responseHandler(handler)
                .build());
        Futures.onFailure(exchange, handler::onError);
        Futures.onFailure(handler.done, failure -> exchange.cancel(true));
        return Futures.cancelling(handler.done, Futures.settled(handler.done));
    }

    private SdkHttpRequest sign(SdkHttpRequest request, AwsCredentials keys, Region where) {
        if (keys.accessKeyId() == null) {
            return request;
        }
        return signer.sign(signing -> signing.identity(keys)
                        .request(request)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, where.id())
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                        .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false))
                .request();
    }

    /** The SDK says where an object is; its bucket is that without the key. */
    private Place placeOf(String bucket, Region where) {
        String key = "key";
        String url = s3.utilities()
                .getUrl(object -> object.bucket(bucket).key(key).region(where))
                .toString();
        return new Place(
                SdkHttpRequest.builder()
                        .method(SdkHttpMethod.GET)
                        .uri(URI.create(url.substring(0, url.length() - key.length())))
                        .build(),
                where);
    }

    private final class Handler implements SdkAsyncHttpResponseHandler {
        private static final Set<Integer> WRONG_PLACE = Set.of(301, 307, 400);

        final CompletableFuture<Void> done = new CompletableFuture<>();
        private final CompletableFuture<SdkHttpResponse> answered = new CompletableFuture<>();
        private final String bucket;
        private final Place place;
        private final Receiver receiver;
        private volatile Optional<Subscriber<ByteBuffer>> subscriber = Optional.empty();

        Handler(String bucket, Place place, Receiver receiver) {
            this.place = place;
            this.bucket = bucket;
            this.receiver = receiver;
        }

        /** The request is recorded before its reader learns of the reply, so that the next statement finds it there. */
        void logTo(HttpLog log, SdkHttpRequest request) {
            Instant start = Instant.now();
            Futures.onDone(answered, (reply, failure) -> log.record(request, start, Optional.ofNullable(reply)));
        }

        @Override
        public void onHeaders(SdkHttpResponse reply) {
            answered.complete(reply);
            if (reply.isSuccessful()) {
                proven.add(bucket);
            } else if (WRONG_PLACE.contains(reply.statusCode())) {
                Optional<Region> elsewhere = reply.firstMatchingHeader("x-amz-bucket-region")
                        .filter(Regions::isName)
                        .map(Region::of)
                        .filter(home -> !home.equals(place.region()));
                if (elsewhere.isPresent() || !proven.contains(bucket)) {
                    buckets.put(bucket, elsewhere.map(home -> placeOf(bucket, home)));
                }
            }
            subscriber = receiver.accept(reply, done);
        }

        @Override
        public void onStream(Publisher<ByteBuffer> body) {
            subscriber.ifPresentOrElse(body::subscribe, () -> {
                // Netty frees a body's buffers only as they are taken.
                Futures.onFailure(SdkPublisher.adapt(body).subscribe(bytes -> {}), this::onError);
                onError(new IOException("unexpected reply"));
            });
        }

        @Override
        public void onError(Throwable failure) {
            answered.completeExceptionally(failure);
            done.completeExceptionally(failure);
        }
    }
}
