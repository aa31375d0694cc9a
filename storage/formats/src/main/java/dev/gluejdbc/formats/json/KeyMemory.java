package dev.gluejdbc.formats.json;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.gluejdbc.runtime.Reservation;

/**
 * Reserves for the table in which Jackson keeps each key that it meets, even in a value that it skips. Its only sign of a
 * new key is that it asks the constraints about the length.
 */
final class KeyMemory extends StreamReadConstraints {
    private static final long serialVersionUID = 1L;

    /** With so many the table starts afresh. */
    private static final int MAX_KEYS = 1 << 16;

    /** The string, and its bytes in an array that is copied to grow. */
    private static final int HEAP_PER_BYTE = 3;

    private final transient Reservation memory;
    private int keys;
    private long bytes;
    private long reserved;

    KeyMemory(StreamReadConstraints limits, Reservation memory) {
        super(
                limits.getMaxNestingDepth(),
                limits.getMaxDocumentLength(),
                limits.getMaxNumberLength(),
                limits.getMaxStringLength(),
                limits.getMaxNameLength(),
                limits.getMaxTokenCount());
        this.memory = memory;
    }

    @Override
    public void validateNameLength(int length) throws StreamConstraintsException {
        super.validateNameLength(length);
        bytes = (++keys % MAX_KEYS == 0 ? 0 : bytes) + (long) HEAP_PER_BYTE * length;
        if (bytes > reserved) {
            memory.grow(bytes - reserved);
            reserved = bytes;
        }
    }

    void release() {
        memory.shrink(reserved);
    }
}
