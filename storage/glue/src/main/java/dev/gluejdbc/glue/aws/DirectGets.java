package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.io.Alarms;
import dev.gluejdbc.glue.io.Futures;
import io.netty.handler.timeout.ReadTimeoutException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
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
 * redirects and reads no error's text: what a server refuses is put to the full client. It only learns a bucket's region.
 */
public final class DirectGets {
    /** S3 starts to answer in a fraction of this, and a second request will probably take another path. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final SdkAsyncHttpClient http;
    private final S3AsyncClient s3;
    private final Region region;
    private final Alarms alarms;

    /** Empty for a bucket that only the full client can read. */
    private final Map<String, Optional<Place>> buckets = new ConcurrentHashMap<>();

    /** The buckets that have answered here, so that a later refusal is about something else, such as expired keys. */
    private final Set<String> proven = ConcurrentHashMap.newKeySet();

    /** A request for the top of a bucket, and the region to sign it for. */
    private record Place(SdkHttpRequest top, Region region) {}

    /** One GET, and the two ways to take its reply. */
    public interface Get {
        String bucket();

        String key();

        Map<String, String> headers();

        /** The subscriber of the body, which completes {@code done}; empty if the reply is not the expected one. */
        Optional<Subscriber<ByteBuffer>> accept(SdkHttpResponse reply, CompletableFuture<Void> done);

        CompletableFuture<Void> sendWith(S3AsyncClient fullClient);
    }

    DirectGets(SdkAsyncHttpClient http, S3AsyncClient s3, Region region, Alarms alarms) {
        this.http = http;
        this.s3 = s3;
        this.region = region;
        this.alarms = alarms;
    }

    /** One attempt, for {@link Retries} to make. Cancelling stops the request. */
    public CompletableFuture<Void> send(Get get, Requester requester, Network network) {
        return buckets.computeIfAbsent(get.bucket(), bucket -> Optional.of(placeOf(bucket, region)))
                .map(place -> Futures.chain(
                        new Exchange(get, place).start(requester, network.impatientAttempts() > 0),
                        taken -> taken ? CompletableFuture.completedFuture(null) : askFullClient(get, place)))
                .orElseGet(() -> get.sendWith(s3));
    }

    /** It can do more: sign for a directory bucket, say, or allow for a wrong clock. Then it keeps the bucket. */
    private CompletableFuture<Void> askFullClient(Get get, Place refused) {
        return Futures.map(get.sendWith(s3), done -> {
            if (!proven.contains(get.bucket())) {
                buckets.replace(get.bucket(), Optional.of(refused), Optional.empty());
            }
            return null;
        });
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

    private final class Exchange implements SdkAsyncHttpResponseHandler {
        private static final int TOO_MANY_REQUESTS = 429;

        private final CompletableFuture<SdkHttpResponse> answered = new CompletableFuture<>();
        private final CompletableFuture<Void> done = new CompletableFuture<>();
        private final Get get;
        private final Place place;
        private volatile Optional<Subscriber<ByteBuffer>> subscriber = Optional.empty();

        Exchange(Get get, Place place) {
            this.get = get;
            this.place = place;
        }

        /** Completes with false if the server has refused, and fails if it or the network has. */
        CompletableFuture<Boolean> start(Requester requester, boolean impatient) {
            SdkHttpRequest.Builder request = place.top().toBuilder()
                    .encodedPath(place.top().encodedPath() + SdkHttpUtils.urlEncodeIgnoreSlashes(get.key()));
            get.headers().forEach(request::putHeader);
            requester.headers().forEach(request::putHeader);
            SdkHttpRequest signed =
                    sign(request.build(), requester.credentials().resolveCredentials(), place.region());
            Instant start = Instant.now();
            // It is recorded before its reader learns of the reply, so that the next statement finds it in the log.
            Futures.onDone(answered, (reply, failure) -> {
                requester.log().record(signed, start, Optional.ofNullable(reply));
                if (failure != null) {
                    done.completeExceptionally(failure);
                }
            });
            CompletableFuture<Void> exchange = http.execute(AsyncExecuteRequest.builder()
                    .request(signed)
                    .requestContentPublisher(impatient ? Content.none(this::awaitBriefly) : Content.NONE)
                    .responseHandler(this)
                    .build());
            Futures.onFailure(exchange, this::onError);
            Futures.onFailure(done, failure -> exchange.cancel(true));
            return Futures.cancelling(done, done.handle((filled, failure) -> failure == null || judge(failure)));
        }

        /** From when the request is sent, since it may have waited for a connection. */
        @SuppressWarnings("FutureReturnValueIgnored") // It is the same future.
        private void awaitBriefly() {
            alarms.within(PATIENCE, answered, () -> ReadTimeoutException.INSTANCE);
        }

        private boolean judge(Throwable failure) {
            if (!answered.isDone() || answered.isCompletedExceptionally() || subscriber.isPresent()) {
                throw new UncheckedIOException(new IOException(failure));
            }
            int status = answered.join().statusCode();
            if (status >= 500 || status == TOO_MANY_REQUESTS) {
                throw AwsFailure.ofStatus(status);
            }
            return false;
        }

        @Override
        public void onHeaders(SdkHttpResponse reply) {
            // A reply that has been given up must not fill what the next attempt's reader may own by now.
            if (!answered.complete(reply)) {
                return;
            }
            subscriber = get.accept(reply, done);
            if (reply.isSuccessful()) {
                proven.add(get.bucket());
            } else {
                reply.firstMatchingHeader("x-amz-bucket-region")
                        .filter(Regions::isName)
                        .map(Region::of)
                        .filter(home -> !home.equals(place.region()))
                        .ifPresent(home -> buckets.put(get.bucket(), Optional.of(placeOf(get.bucket(), home))));
            }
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
