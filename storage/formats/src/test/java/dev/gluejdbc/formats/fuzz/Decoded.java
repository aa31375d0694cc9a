package dev.gluejdbc.formats.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.formats.row.RowFormat;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The first rows that a decoder gave, boxed. A few bytes can rightly stand for billions, so it takes only so many. */
public final class Decoded {
    private static final int MAX_BYTES = 1 << 18;

    private final List<Type> types;
    private final List<List<Object>> rows = new ArrayList<>();
    private long bytes;

    public Decoded(List<Type> types) {
        this.types = types;
    }

    public static Decoded parse(
            RowFormat format, byte[] file, List<Field> columns, List<Integer> wanted, MemoryBudget budget)
            throws IOException {
        Decoded decoded = new Decoded(
                wanted.stream().map(column -> columns.get(column).type()).toList());
        try (Reservation memory = budget.reservation("parsing")) {
            RowRequest request = new RowRequest(columns, wanted, Map.of(), RowRequest.Part.WHOLE, memory);
            FlatVector[] vectors = request.newVectors();
            try (RowParser parser = format.open(new ByteArrayInputStream(file), request)) {
                for (int count = parser.parse(vectors);
                        count > 0;
                        count = decoded.isFull() ? 0 : parser.parse(vectors)) {
                    decoded.add(new Batch(count, vectors));
                }
            }
        }
        return decoded;
    }

    /** Reads all columns, and then every other one, which must not change their values. */
    public static Decoded parseAllAndSome(RowFormat format, byte[] file, List<Field> columns, MemoryBudget budget)
            throws IOException {
        List<Integer> readable = IntStream.range(0, columns.size())
                .filter(column -> !(columns.get(column).type() instanceof UnreadableType))
                .boxed()
                .toList();
        Decoded all = parse(format, file, columns, readable, budget);
        if (!all.isFull()) {
            List<List<Object>> some = parse(format, file, columns, everyOther(readable), budget).rows;
            assertThat(some)
                    .isEqualTo(all.rows.stream().map(Decoded::everyOther).toList());
        }
        return all;
    }

    public List<List<Object>> rows() {
        return rows;
    }

    public boolean isFull() {
        return bytes > MAX_BYTES;
    }

    /** Each value must also have a text, and a string must be UTF-8. */
    public void add(Batch batch) {
        for (int row = 0; row < batch.size() && !isFull(); row++) {
            bytes += Long.BYTES;
            for (int column = 0; column < types.size(); column++) {
                bytes += bytesOf(batch.column(column), row);
            }
            if (!isFull()) {
                rows.add(box(batch, row));
            }
        }
    }

    private List<Object> box(Batch batch, int row) {
        Object[] values = new Object[types.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = batch.column(column).get(row);
            if (values[column] != null) {
                String text = ValueText.format(types.get(column), values[column], ZoneOffset.UTC);
                if (types.get(column) == SimpleType.VARCHAR && !Bytes.of(text).equals(values[column])) {
                    throw new AssertionError("Not UTF-8: " + text);
                }
            }
        }
        return Arrays.asList(values);
    }

    private static long bytesOf(Vector vector, int row) {
        return vector instanceof DictionaryVector encoded
                ? bytesOf(encoded.dictionary().values(), encoded.ids()[row])
                : ((FlatVector) vector).slotBytes() + ((FlatVector) vector).contentBytes(row);
    }

    private static <T> List<T> everyOther(List<T> items) {
        return IntStream.range(0, items.size() / 2)
                .mapToObj(index -> items.get(2 * index + 1))
                .toList();
    }
}
