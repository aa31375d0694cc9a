package dev.gluejdbc.vector;

import dev.gluejdbc.type.Type;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Row {@code n} is entry {@code ids[n]} of the dictionary. */
public final class DictionaryVector implements Vector {
    private static final int[] ZEROS = new int[Batch.MAX_ROWS];

    private final Dictionary dictionary;
    private final int[] ids;

    public DictionaryVector(Dictionary dictionary, int[] ids) {
        this.dictionary = dictionary;
        this.ids = ids;
    }

    /** The same boxed value in every row of a batch. It never changes, so it may be kept and shared. */
    public static DictionaryVector constant(Type type, @Nullable Object value) {
        return new DictionaryVector(new Dictionary(FlatVector.of(type, Collections.singletonList(value)), 1), ZEROS);
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    public int[] ids() {
        return ids;
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.values().isNull(ids[row]);
    }

    @Override
    public @Nullable Object get(int row) {
        return dictionary.values().get(ids[row]);
    }

    @Override
    public long slotBytes() {
        return dictionary.values().slotBytes();
    }

    @Override
    public long contentBytes(int row) {
        return dictionary.values().contentBytes(ids[row]);
    }

    @Override
    public long totalContentBytes(int count) {
        return dictionary.values().hasContent() ? Vector.super.totalContentBytes(count) : 0;
    }
}
