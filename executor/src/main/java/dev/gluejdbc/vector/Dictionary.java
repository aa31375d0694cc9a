package dev.gluejdbc.vector;

/**
 * The values that a {@link DictionaryVector} refers to; an entry may be NULL, and entries may repeat. Unlike a batch, a
 * dictionary never changes, so consumers remember what they computed per entry for as long as they meet the same object.
 */
public final class Dictionary {
    private final FlatVector values;
    private final int size;

    public Dictionary(FlatVector values, int size) {
        this.values = values;
        this.size = size;
    }

    public FlatVector values() {
        return values;
    }

    public int size() {
        return size;
    }
}
