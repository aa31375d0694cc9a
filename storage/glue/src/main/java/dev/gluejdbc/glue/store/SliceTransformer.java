package dev.gluejdbc.glue.store;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Hands the SDK's reply to a {@link SliceFiller}. */
final class SliceTransformer implements AsyncResponseTransformer<GetObjectResponse, Void> {
    private final List<Slice> slices;
    private final IntConsumer onArrival;
    private volatile CompletableFuture<Void> done = new CompletableFuture<>();

    SliceTransformer(List<Slice> slices, IntConsumer onArrival) {
        this.slices = slices;
        this.onArrival = onArrival;
    }

    /** Called again when the SDK follows a bucket to its region. */
    @Override
    public CompletableFuture<Void> prepare() {
        done = new CompletableFuture<>();
        return done;
    }

    @Override
    public void onResponse(GetObjectResponse response) {
        if (!SliceFiller.isAnswer(slices, response.contentRange())) {
            done.completeExceptionally(SdkClientException.create("it sent other bytes than those asked for"));
        }
    }

    @Override
    public void onStream(SdkPublisher<ByteBuffer> body) {
        body.subscribe(new SliceFiller(slices, done, onArrival));
    }

    @Override
    public void exceptionOccurred(Throwable failure) {
        done.completeExceptionally(failure);
    }
}
