package dev.gluejdbc.vector;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.Variant;
import dev.gluejdbc.type.VariantOrder;
import java.util.Arrays;

/** VARIANT values, boxed. They never change, so vectors share them, and reading a member parses and copies nothing. */
public final class VariantVector extends FlatVector {
    /** A rough size for a node with its box, and for what a name costs beyond its characters. */
    private static final int NODE_BYTES = 72;

    private Variant[] values = {};
    private long content;
    private long highestContent;
    private long contentBeforeReset;

    @Override
    public void reset(int rows) {
        super.reset(rows);
        contentBeforeReset += content;
        content = 0;
    }

    @Override
    public long writtenBytes() {
        return contentBeforeReset + content;
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        return VariantOrder.compare(values[row], ((VariantVector) other).values[otherRow]);
    }

    @Override
    public long hash(int row) {
        return Hashing.of(VariantOrder.hash(values[row]));
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    void unbox(int row, Object boxed) {
        long bytes = sizeOf((Variant) boxed, 0);
        announce(Math.max(0, content + bytes - highestContent));
        highestContent = Math.max(highestContent, content + bytes);
        values[row] = (Variant) boxed;
        content += bytes;
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        for (int row = 0; row < count; row++) {
            values[row] = ((VariantVector) source).values[rows[row]];
        }
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        unbox(row, ((VariantVector) source).values[sourceRow]);
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        for (int offset = 0; offset < count; offset++) {
            copyValue(source, sourceRow + offset, row + offset);
        }
    }

    @Override
    long valueBytes() {
        return (long) values.length * Long.BYTES + content;
    }

    @Override
    long valueContentBytes(int row) {
        return sizeOf(values[row], 0);
    }

    /** Every value passes here, so this is also where its depth is held to that of JSON. */
    private static long sizeOf(Variant value, int depth) {
        if (depth > JsonText.MAX_DEPTH) {
            throw JsonText.tooDeep(null);
        }
        long bytes = NODE_BYTES
                + (value instanceof Variant.Scalar scalar && scalar.value() instanceof Bytes text
                        ? (long) text.array().length
                        : 0);
        if (value instanceof Variant.Members object) {
            for (String name : object.byName().keySet()) {
                bytes += NODE_BYTES + (long) name.length();
            }
        }
        for (Variant child : value.children()) {
            bytes += sizeOf(child, depth + 1);
        }
        return bytes;
    }
}
