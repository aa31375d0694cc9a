package dev.gluejdbc.glue.aws;

import java.io.EOFException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;

/**
 * Fails a reply whose connection closed among the headers. The SDK checks a body against its Content-Length, but takes a
 * reply that ends before that header for a whole one with no body, which from Glue is an empty listing.
 */
final class WholeReplies implements SdkAsyncHttpResponseHandler {
    private final SdkHttpMethod method;
    private final SdkAsyncHttpResponseHandler handler;
    private volatile @Nullable SdkHttpResponse suspect;

    WholeReplies(SdkHttpMethod method, SdkAsyncHttpResponseHandler handler) {
        this.method = method;
        this.handler = handler;
    }

    @Override
    public void onHeaders(SdkHttpResponse reply) {
        suspect = reply.firstMatchingHeader("Content-Length").isEmpty() && !tellsAll(reply) ? reply : null;
        handler.onHeaders(reply);
    }

    /** Whether nothing is needed but these headers. Who sends a HEAD must see to that, since some servers give no length. */
    private boolean tellsAll(SdkHttpResponse reply) {
        return switch (method) {
            case HEAD -> true;
            case PUT -> reply.firstMatchingHeader("ETag").isPresent();
            case DELETE -> reply.isSuccessful();
            default -> false;
        };
    }

    @Override
    public void onStream(Publisher<ByteBuffer> body) {
        SdkHttpResponse reply = suspect;
        handler.onStream(reply == null ? body : reader -> body.subscribe(new NotEmpty(reply.statusCode(), reader)));
    }

    @Override
    public void onError(Throwable failure) {
        handler.onError(failure);
    }

    private static final class NotEmpty implements Subscriber<ByteBuffer> {
        private final int status;
        private final Subscriber<? super ByteBuffer> reader;
        private boolean empty = true;

        NotEmpty(int status, Subscriber<? super ByteBuffer> reader) {
            this.status = status;
            this.reader = reader;
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            reader.onSubscribe(subscription);
        }

        @Override
        public void onNext(ByteBuffer bytes) {
            empty &= !bytes.hasRemaining();
            reader.onNext(bytes);
        }

        @Override
        public void onError(Throwable failure) {
            reader.onError(failure);
        }

        @Override
        public void onComplete() {
            if (empty) {
                reader.onError(new EOFException("the reply ended early, after the status " + status));
            } else {
                reader.onComplete();
            }
        }
    }
}
