package dev.gluejdbc.formats.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.TypeNames;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs parsers and writers on bytes in memory. A row is the text of its values between bars. */
public final class Rows {
    /** Far above what any test's honest file needs, so that believing a lie runs into it. */
    private static final long MEMORY_LIMIT = 48 << 20;

    private Rows() {}

    /** Makes a writer. */
    @FunctionalInterface
    public interface Writing {
        RowWriter open(OutputStream target, List<Field> columns) throws IOException;
    }

    /** Work that reserves memory. */
    @FunctionalInterface
    public interface Reserving<T> {
        T run(Reservation memory) throws IOException;
    }

    public static <T> T withMemory(Reserving<T> work) {
        SharedRuntime runtime = SharedRuntime.acquire();
        try (MemoryBudget budget = runtime.memory().child()) {
            budget.setLimit(MEMORY_LIMIT);
            return work.run(budget.reservation("a test"));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            runtime.release();
        }
    }

    /** From text such as {@code id INT, tags VARCHAR[]}. */
    public static List<Field> columns(String declared) {
        return ((StructType) TypeNames.parse("STRUCT(" + declared + ")"))
                .members().stream()
                        .map(member -> new Field(member.name(), member.type()))
                        .toList();
    }

    public static List<String> read(RowFormat format, byte[] file, List<Field> columns) {
        return read(
                format,
                file,
                columns,
                IntStream.range(0, columns.size()).boxed().toList(),
                Map.of(),
                RowRequest.Part.WHOLE);
    }

    public static List<String> read(
            RowFormat format,
            byte[] file,
            List<Field> columns,
            List<Integer> wanted,
            Map<Integer, Type> usedParts,
            RowRequest.Part part) {
        SharedRuntime runtime = SharedRuntime.acquire();
        List<String> rows = new ArrayList<>();
        try (MemoryBudget budget = runtime.memory().child()) {
            budget.setLimit(MEMORY_LIMIT);
            RowRequest request = new RowRequest(columns, wanted, usedParts, part, budget.reservation("a test"));
            FlatVector[] vectors = request.newVectors();
            try (RowParser parser = format.open(new ByteArrayInputStream(file), request)) {
                for (int count = parser.parse(vectors); count > 0; count = parser.parse(vectors)) {
                    for (int row = 0; row < count; row++) {
                        List<String> values = new ArrayList<>();
                        for (int column = 0; column < vectors.length; column++) {
                            Object value = vectors[column].get(row);
                            values.add(
                                    value == null
                                            ? "NULL"
                                            : ValueText.format(
                                                    columns.get(wanted.get(column))
                                                            .type(),
                                                    value,
                                                    ZoneOffset.UTC));
                        }
                        rows.add(String.join("|", values));
                    }
                }
            }
            return rows;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            runtime.release();
        }
    }

    /** How many rows each batch of all the columns has. */
    public static List<Integer> batchSizes(RowFormat format, byte[] file, List<Field> columns) {
        return withMemory(memory -> {
            RowRequest request = new RowRequest(
                    columns,
                    IntStream.range(0, columns.size()).boxed().toList(),
                    Map.of(),
                    RowRequest.Part.WHOLE,
                    memory);
            FlatVector[] vectors = request.newVectors();
            List<Integer> sizes = new ArrayList<>();
            try (RowParser parser = format.open(new ByteArrayInputStream(file), request)) {
                for (int count = parser.parse(vectors); count > 0; count = parser.parse(vectors)) {
                    sizes.add(count);
                }
            }
            return sizes;
        });
    }

    /** Each value is cast from its text. */
    public static Batch batch(List<Field> columns, List<String> rows) {
        Vector[] vectors = new Vector[columns.size()];
        for (int column = 0; column < vectors.length; column++) {
            Type type = columns.get(column).type();
            ValueCast cast = new ValueCast(SimpleType.VARCHAR, type, false);
            List<@Nullable Object> values = new ArrayList<>();
            for (String row : rows) {
                String text = row.split("\\|", -1)[column];
                values.add(
                        text.equals("NULL")
                                ? null
                                : cast.apply(FlatVector.of(SimpleType.VARCHAR, List.of(Bytes.of(text)))));
            }
            vectors[column] = FlatVector.of(type, values);
        }
        return new Batch(rows.size(), vectors);
    }

    public static byte[] write(Writing writing, List<Field> columns, List<String> rows) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        RowWriter writer = writing.open(file, columns);
        writer.write(batch(columns, rows));
        writer.finish();
        return file.toByteArray();
    }

    /** Damages a file in many seeded ways, each of which must be read or refused for its content; returns how many were refused. Set the system property {@code mutations} to multiply their number. */
    public static int mutate(byte[] file, int times, Consumer<byte[]> reader) {
        // Holding the runtime keeps each read from starting one.
        SharedRuntime runtime = SharedRuntime.acquire();
        int refused = 0;
        try {
            for (int seed = 0; seed < times * Integer.getInteger("mutations", 1); seed++) {
                try {
                    reader.accept(damaged(file, new Random(seed)));
                } catch (QueryException failure) {
                    assertThat(failure.state())
                            .as("seed %d: %s", seed, failure)
                            .isNotIn(SqlState.INTERNAL_ERROR, SqlState.OUT_OF_MEMORY);
                    refused++;
                }
            }
        } finally {
            runtime.release();
        }
        return refused;
    }

    /** The file, of more than ten bytes, with a few of them changed or its end cut off. */
    public static byte[] damaged(byte[] file, Random random) {
        byte[] bytes = file.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(9));
            switch (random.nextInt(8)) {
                case 0 -> bytes = Arrays.copyOf(bytes, at + 1);
                case 1 -> Arrays.fill(bytes, at, end, (byte) 0xFF);
                case 2, 3 -> bytes[at] = (byte) random.nextInt();
                case 4, 5 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                default -> System.arraycopy(file, random.nextInt(file.length - 10), bytes, at, end - at);
            }
        }
        return bytes;
    }
}
