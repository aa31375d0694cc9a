package dev.gluejdbc.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.evaluation.ExpressionCondition;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.ColumnMatching;
import dev.gluejdbc.formats.ScanSpec;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a file that is in memory, the way that storage reads one that is not. */
final class TestScan {
    static final String NAME = "s3://bucket/table/file.parquet";

    private final byte[] file;
    private final ParquetFooter footer;
    private final List<Condition> conditions = new ArrayList<>();
    private final List<Condition> hints = new ArrayList<>();
    private final Map<Integer, Literal> constants = new HashMap<>();
    private final Map<Integer, Type> usedParts = new HashMap<>();
    private List<Field> fields;
    private List<Integer> columns;
    private ColumnMatching matching = ColumnMatching.BY_NAME;
    private Set<Optimization> indexes = EnumSet.allOf(Optimization.class);
    private long memoryLimit = 256 << 20;
    private OptionalInt bytesAtHand = OptionalInt.empty();

    TestScan(byte[] file) {
        this.file = file;
        footer = ParquetFooter.parse(NAME, file.length, ByteSlice.of(file), bytes -> {});
        as(footer.fields().toArray(Field[]::new));
    }

    ParquetFooter footer() {
        return footer;
    }

    /** Gives the table other fields than the file's, and selects them all. */
    TestScan as(Field... tableFields) {
        fields = List.of(tableFields);
        columns = IntStream.range(0, fields.size()).boxed().toList();
        return this;
    }

    TestScan select(String... names) {
        columns = Stream.of(names).map(name -> column(name).id()).toList();
        return this;
    }

    TestScan using(String name, Type parts) {
        usedParts.put(column(name).id(), parts);
        return this;
    }

    TestScan matching(ColumnMatching how) {
        matching = how;
        return this;
    }

    TestScan searching(Optimization... only) {
        indexes = Set.of(only);
        return this;
    }

    TestScan memoryLimit(long bytes) {
        memoryLimit = bytes;
        return this;
    }

    /** Gives only so many bytes of each column chunk at once, and the others as a stream. */
    TestScan streamedAfter(int bytes) {
        bytesAtHand = OptionalInt.of(bytes);
        return this;
    }

    TestScan constant(String name, Object value) {
        constants.put(column(name).id(), new Literal(column(name).type(), value));
        return this;
    }

    TestScan where(String name, Comparison.Operator operator, Object value) {
        return where(compare(name, operator, value));
    }

    TestScan where(Expression predicate) {
        return where(condition(predicate));
    }

    TestScan where(Condition condition) {
        conditions.add(condition);
        return this;
    }

    TestScan hint(Condition condition) {
        hints.add(condition);
        return this;
    }

    Expression compare(String name, Comparison.Operator operator, Object value) {
        return new Comparison(operator, column(name), new Literal(column(name).type(), value));
    }

    Condition condition(Expression predicate) {
        return new ExpressionCondition(predicate, tableColumns());
    }

    Column column(String name) {
        return tableColumns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<RowGroupRead> plan() {
        return withScan(this::plan);
    }

    /** Boxed values. */
    List<List<Object>> rows() {
        List<List<Object>> rows = new ArrayList<>();
        forEachBatch(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                Object[] values = new Object[batch.width()];
                for (int column = 0; column < values.length; column++) {
                    values[column] = batch.column(column).get(row);
                }
                rows.add(Arrays.asList(values));
            }
        });
        return rows;
    }

    /** The first column's boxed values. */
    List<Object> values() {
        return rows().stream().map(row -> row.get(0)).toList();
    }

    /** Each value as its cast to VARCHAR. */
    List<List<String>> text() {
        return text(columns.stream().map(fields::get).toList(), rows());
    }

    static List<List<String>> text(List<Field> fields, List<List<Object>> rows) {
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column) == null
                                ? null
                                : ValueText.format(fields.get(column).type(), row.get(column), ZoneOffset.UTC))
                        .toList())
                .toList();
    }

    /** Fails with the first row that differs instead of with all of them. */
    static void assertSameRows(List<? extends List<?>> actual, List<? extends List<?>> expected) {
        for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row));
            }
        }
        assertThat(actual.size()).as("rows").isEqualTo(expected.size());
    }

    /** Returns how many times the sources asked to be polled again. */
    int forEachBatch(Consumer<Batch> action) {
        return withScan(scan -> {
            int pauses = 0;
            for (RowGroupRead read : plan(scan)) {
                try (Source<Batch> source = open(read)) {
                    for (Poll<Batch> poll = source.poll(); !(poll instanceof Poll.Finished); poll = source.poll()) {
                        if (poll instanceof Poll.Ready<Batch> ready) {
                            assertThat(ready.item().size()).isBetween(1, Batch.MAX_ROWS);
                            action.accept(ready.item());
                        } else {
                            pauses++;
                        }
                    }
                }
            }
            return pauses;
        });
    }

    /** Searches every index there is, however little it could spare. */
    private List<RowGroupRead> plan(ParquetScan scan) {
        IndexSearch search = new IndexSearch(footer, scan.plan(footer, constants), Double.MAX_VALUE, indexes::contains);
        return search.apply(search.ranges().stream().map(this::fetch).toList());
    }

    private Source<Batch> open(RowGroupRead read) {
        List<ByteSlice> chunks = read.ranges().stream().map(this::fetch).toList();
        if (bytesAtHand.isEmpty()) {
            return read.open(chunks);
        }
        int atHand = bytesAtHand.getAsInt();
        return read.stream(
                chunks.stream()
                        .map(chunk -> chunk.slice(0, Math.min(atHand, chunk.length())))
                        .toList(),
                chunks.stream()
                        .map(chunk -> new ByteArrayInputStream(
                                file, chunk.offset() + atHand, Math.max(0, chunk.length() - atHand)))
                        .toList());
    }

    private ByteSlice fetch(ByteRange range) {
        return new ByteSlice(file, (int) range.offset(), range.length());
    }

    private List<Column> tableColumns() {
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Column(
                        index, fields.get(index).name(), fields.get(index).type()))
                .toList();
    }

    private <T> T withScan(Function<ParquetScan, T> action) {
        SharedRuntime runtime = SharedRuntime.acquire();
        ScanSpec spec =
                new ScanSpec(fields, new ScanRequest(columns, conditions, OptionalLong.empty(), usedParts), hints);
        try (MemoryBudget memory = runtime.memory().child()) {
            memory.setLimit(memoryLimit);
            T result;
            try (ParquetScan scan = new ParquetScan(spec, matching, memory)) {
                result = action.apply(scan);
            }
            assertThat(memory.used()).as("memory reserved after the scan").isZero();
            return result;
        } finally {
            runtime.release();
        }
    }
}
