package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.FileBinding;
import dev.gluejdbc.spi.ValueRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a row group down to the rows from the first page that may match to the last. On a sorted column those are few. */
final class PageProbe implements Probe {
    private final RowGroupRead group;

    /** The flat columns that have an offset index. The others are read whole. */
    private final Map<Integer, ChunkMetadata> located = new LinkedHashMap<>();

    /** The fields among them whose column index is to be searched. */
    private final List<Integer> searched = new ArrayList<>();

    private PageProbe(RowGroupRead group) {
        this.group = group;
    }

    /** Empty unless the conditions reject one end of some column's range, without which no page at an end can be spared. */
    static Optional<Probe> of(RowGroupRead group, Function<LeafColumn, ChunkMetadata> chunks) {
        PageProbe probe = new PageProbe(group);
        for (FileBinding.StoredField stored : group.binding().storedFields()) {
            if (group.shape(stored.field()) instanceof LeafColumn leaf) {
                probe.add(stored.field(), chunks.apply(leaf));
            }
        }
        return probe.searched.isEmpty() ? Optional.empty() : Optional.of(probe);
    }

    private void add(int field, ChunkMetadata chunk) {
        if (chunk.offsetIndex().isPresent() && !chunk.hasOnePage()) {
            located.put(field, chunk);
            if (chunk.columnIndex().isPresent()
                    && rejectsAnEnd(field, chunk.statistics().range())) {
                searched.add(field);
            }
        }
    }

    private boolean rejectsAnEnd(int field, ValueRange range) {
        return Stream.of(range.min(), range.max())
                .anyMatch(end -> end != null && !group.binding().mayMatch(field, ValueRange.of(end)));
    }

    @Override
    public List<ByteRange> ranges() {
        List<ByteRange> ranges = new ArrayList<>();
        located.forEach((field, chunk) -> {
            chunk.offsetIndex().ifPresent(ranges::add);
            chunk.columnIndex().filter(index -> searched.contains(field)).ifPresent(ranges::add);
        });
        return ranges;
    }

    @Override
    public boolean apply(Function<ByteRange, ByteSlice> fetched) {
        Map<LeafColumn, PageIndex> indexes = new HashMap<>();
        int from = 0;
        int to = group.rows();
        for (Map.Entry<Integer, ChunkMetadata> column : located.entrySet()) {
            int field = column.getKey();
            ChunkMetadata chunk = column.getValue();
            PageIndex index = new PageIndex(fetched.apply(chunk.offsetIndex().orElseThrow()), chunk);
            indexes.put(chunk.column(), index);
            if (searched.contains(field)) {
                List<ValueRange> pages =
                        index.ranges(fetched.apply(chunk.columnIndex().orElseThrow()));
                int[] matching = IntStream.range(0, pages.size())
                        .filter(page -> group.binding().mayMatch(field, pages.get(page)))
                        .toArray();
                if (matching.length == 0) {
                    return false;
                }
                from = Math.max(from, index.firstRow(matching[0]));
                to = Math.min(to, index.firstRow(matching[matching.length - 1] + 1));
            }
        }
        if (from < to) {
            group.narrow(from, to, indexes);
        }
        return from < to;
    }
}
