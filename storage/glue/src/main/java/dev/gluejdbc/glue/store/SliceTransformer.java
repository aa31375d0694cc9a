package dev.gluejdbc.glue.store;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Hands the SDK's reply to a {@link SliceFiller}. */
final class SliceTransformer implements AsyncResponseTransformer<GetObjectResponse, Void> {
    private final RangeGet get;
    private volatile CompletableFuture<Void> done = new CompletableFuture<>();

    SliceTransformer(RangeGet get) {
        this.get = get;
    }

    /** Called again when the SDK follows a bucket to its region. */
    @Override
    public CompletableFuture<Void> prepare() {
        done = new CompletableFuture<>();
        return done;
    }

    @Override
    public void onResponse(GetObjectResponse response) {
        get.objectionTo(response.sdkHttpResponse()).ifPresent(done::completeExceptionally);
    }

    @Override
    public void onStream(SdkPublisher<ByteBuffer> body) {
        body.subscribe(get.filler(done));
    }

    @Override
    public void exceptionOccurred(Throwable failure) {
        done.completeExceptionally(failure);
    }
}
