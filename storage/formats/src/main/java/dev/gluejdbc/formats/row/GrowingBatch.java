package dev.gluejdbc.formats.row;

import dev.gluejdbc.formats.BatchSize;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The vectors of a parser that learns how large a row is only by reading it, and their share of the memory budget. */
public final class GrowingBatch {
    private static final int USUAL_ELEMENTS = 1 << 18;

    private final RowRequest request;
    private final int maxRows;
    private FlatVector[] vectors = {};
    private long elements;
    private long repeatedBytes;

    public GrowingBatch(RowRequest request) {
        this.request = request;
        maxRows = request.batchRows();
    }

    public void start(FlatVector[] wanted) {
        if (vectors.length == 0) {
            vectors = wanted;
            Arrays.stream(vectors).forEach(this::reserveFor);
        }
        elements = 0;
        repeatedBytes = 0;
        for (FlatVector vector : vectors) {
            vector.reset(maxRows);
        }
    }

    /** A new vector, all of which is read, for a value on its way to the target. */
    public Destination scratch(Destination target, Type held) {
        FlatVector scratch = FlatVector.of(held);
        reserveFor(scratch);
        scratch.reset(1);
        return new Destination(target.name(), target.path(), held, held, scratch);
    }

    /** The wanted columns. They hold for all batches, since a parser is given the same vectors each time. */
    public List<Destination> columns() {
        List<Destination> columns = new ArrayList<>();
        for (int index : request.wanted()) {
            Field field = request.columns().get(index);
            columns.add(new Destination(
                    field.name(),
                    field.name(),
                    field.type(),
                    request.usedParts().getOrDefault(index, field.type()),
                    vectors[columns.size()]));
        }
        return columns;
    }

    /** Whether another row may join those that were read from so many bytes. */
    public boolean hasRoom(int rows, long bytes) {
        return rows == 0
                || (rows < maxRows && bytes + repeatedBytes < BatchSize.USUAL_BYTES && elements < USUAL_ELEMENTS);
    }

    /** Adds an element to the list's last row, and returns its place. */
    public int addElement(ListVector list, int row) {
        elements++;
        return list.extend(row, 1);
    }

    /** Counts the bytes of a value that the file does not spell out in each row, such as a default. */
    public void addRepeated(long bytes) {
        repeatedBytes += bytes;
    }

    /** Two bytes of a file can make an element of a thousand members, so one row can outgrow the budget. */
    private void reserveFor(FlatVector vector) {
        vector.announceGrowthTo(request.memory()::grow);
    }
}
