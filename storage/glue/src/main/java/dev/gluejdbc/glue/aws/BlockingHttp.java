package dev.gluejdbc.glue.aws;

import dev.gluejdbc.glue.io.Futures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.utils.BinaryUtils;

/** Lets the SDK's blocking clients, which its SSO and login code demand, use the same {@link Transport} as all others. */
final class BlockingHttp implements SdkHttpClient {
    private final SdkAsyncHttpClient transport;

    BlockingHttp(SdkAsyncHttpClient transport) {
        this.transport = transport;
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new Exchange(request);
    }

    @Override
    public void close() {
        // The transport is shared.
    }

    /** Tells a failure of the network from one of the files that signing in reads. */
    static final class NoReply extends IOException {
        private static final long serialVersionUID = 1;

        NoReply(ExecutionException failure) {
            super(failure.getCause());
        }
    }

    private final class Exchange implements ExecutableHttpRequest, SdkAsyncHttpResponseHandler {
        private final HttpExecuteRequest request;
        private final HttpExecuteResponse.Builder reply = HttpExecuteResponse.builder();
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private final CompletableFuture<Void> done = new CompletableFuture<>();

        Exchange(HttpExecuteRequest request) {
            this.request = request;
        }

        @Override
        public HttpExecuteResponse call() throws IOException {
            Content content = request.contentStreamProvider().isPresent()
                    ? new Content(
                            request.contentStreamProvider().get().newStream().readAllBytes())
                    : Content.NONE;
            CompletableFuture<Void> sent = transport.execute(AsyncExecuteRequest.builder()
                    .request(request.httpRequest())
                    .requestContentPublisher(content)
                    .responseHandler(this)
                    .build());
            Futures.onFailure(sent, this::onError);
            try {
                Futures.cancelling(sent, done).get();
                return reply.responseBody(AbortableInputStream.create(new ByteArrayInputStream(body.toByteArray())))
                        .build();
            } catch (ExecutionException failure) {
                throw new NoReply(failure);
            } catch (InterruptedException interruption) {
                abort();
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }

        @Override
        public void abort() {
            done.cancel(true);
        }

        @Override
        public void onHeaders(SdkHttpResponse headers) {
            reply.response(headers);
        }

        @Override
        public void onStream(Publisher<ByteBuffer> stream) {
            CompletableFuture<Void> read =
                    SdkPublisher.adapt(stream).subscribe(bytes -> body.writeBytes(BinaryUtils.copyBytesFrom(bytes)));
            Futures.onFailure(read.thenAccept(done::complete), this::onError);
        }

        @Override
        public void onError(Throwable failure) {
            done.completeExceptionally(failure);
        }
    }
}
