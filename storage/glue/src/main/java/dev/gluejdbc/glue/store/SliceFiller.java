package dev.gluejdbc.glue.store;

import dev.gluejdbc.glue.io.Futures;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;

/** Copies the body of one ranged GET straight to where its bytes are wanted. */
final class SliceFiller implements Subscriber<ByteBuffer> {
    private final List<Slice> slices;
    private final CompletableFuture<Void> done;
    private final IntConsumer onArrival;
    private long position;
    private int current;

    SliceFiller(List<Slice> slices, CompletableFuture<Void> done, IntConsumer onArrival) {
        this.onArrival = onArrival;
        this.slices = slices;
        this.done = done;
        this.position = slices.get(0).offset();
    }

    @Override
    public void onSubscribe(Subscription subscription) {
        Futures.onFailure(done, failure -> subscription.cancel());
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(ByteBuffer bytes) {
        onArrival.accept(bytes.remaining());
        if (done.isDone()) {
            return;
        }
        long start = position;
        position += bytes.remaining();
        for (; current < slices.size(); current++) {
            Slice slice = slices.get(current);
            long from = Math.max(start, slice.offset());
            long to = Math.min(position, slice.end());
            if (from < to) {
                bytes.get(
                        bytes.position() + (int) (from - start),
                        slice.target(),
                        slice.targetStart() + (int) (from - slice.offset()),
                        (int) (to - from));
            }
            if (slice.end() > position) {
                return;
            }
        }
    }

    @Override
    public void onError(Throwable failure) {
        done.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        if (current == slices.size()) {
            done.complete(null);
        } else {
            done.completeExceptionally(new EOFException("the reply ended early"));
        }
    }
}
