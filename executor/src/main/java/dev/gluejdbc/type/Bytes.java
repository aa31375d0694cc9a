package dev.gluejdbc.type;

import dev.gluejdbc.memory.WorkingMemory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A boxed VARCHAR or BLOB. It shares the array it is given, so nobody may change that array afterwards. */
public final class Bytes implements Comparable<Bytes> {
    private final byte[] array;

    public Bytes(byte[] array) {
        this.array = array;
    }

    public static Bytes of(String text) {
        return new Bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public byte[] array() {
        return array;
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(array, other.array);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    /** The bytes read as UTF-8. */
    @Override
    public String toString() {
        WorkingMemory.requireRoom(3L * array.length);
        return new String(array, StandardCharsets.UTF_8);
    }
}
