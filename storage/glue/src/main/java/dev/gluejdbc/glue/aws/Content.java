package dev.gluejdbc.glue.aws;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.reactivestreams.Subscriber;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.http.async.SdkHttpContentPublisher;

/** A request's body that is in memory. */
final class Content implements SdkHttpContentPublisher {
    static final Content NONE = new Content(new byte[0]);

    private final byte[] bytes;
    private final Runnable onSending;

    Content(byte[] bytes) {
        this(bytes, () -> {});
    }

    private Content(byte[] bytes, Runnable onSending) {
        this.bytes = bytes;
        this.onSending = onSending;
    }

    /** No body. The client asks for it once it has a connection and has written the head, and the action runs then. */
    static Content none(Runnable onSending) {
        return new Content(NONE.bytes, onSending);
    }

    @Override
    public Optional<Long> contentLength() {
        return Optional.of((long) bytes.length);
    }

    @Override
    public void subscribe(Subscriber<? super ByteBuffer> subscriber) {
        onSending.run();
        AsyncRequestBody.fromBytesUnsafe(bytes).subscribe(subscriber);
    }
}
