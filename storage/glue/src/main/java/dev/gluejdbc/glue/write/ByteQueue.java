package dev.gluejdbc.glue.write;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Bytes in the pieces in which they were written. One array of megabytes that grew and was copied would keep the collector busy. */
final class ByteQueue extends OutputStream {
    private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
    private long size;

    long size() {
        return size;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        pieces.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
        size += length;
    }

    /** Empties the other queue into this one, and returns this. */
    ByteQueue takeOver(ByteQueue other) {
        pieces.addAll(other.pieces);
        size += other.size;
        other.pieces.clear();
        other.size = 0;
        return this;
    }

    /** Removes the first bytes. */
    byte[] take(int count) {
        byte[] taken = new byte[count];
        for (int done = 0; done < count; ) {
            ByteBuffer piece = pieces.getFirst();
            int length = Math.min(piece.remaining(), count - done);
            piece.get(taken, done, length);
            done += length;
            if (!piece.hasRemaining()) {
                pieces.removeFirst();
            }
        }
        size -= count;
        return taken;
    }
}
