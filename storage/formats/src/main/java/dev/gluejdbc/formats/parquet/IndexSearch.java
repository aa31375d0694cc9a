package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.runtime.Optimization;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A second pruning of a file's row groups, by what lies outside its footer: Bloom filters, dictionaries and page indexes.
 * It takes a round trip, so the caller judges from the {@link #ranges} whether it is worth one.
 */
public final class IndexSearch {
    private final List<RowGroupRead> groups;
    private final List<List<Probe>> probes = new ArrayList<>();
    private final Set<ByteRange> ranges = new LinkedHashSet<>();

    /**
     * Chooses what to look at.
     *
     * @param groups as {@link ParquetScan#plan} gave them, and not yet read
     * @param share no probe is made whose bytes exceed this share of those that it could spare
     */
    public IndexSearch(ParquetFooter footer, List<RowGroupRead> groups, double share, Predicate<Optimization> isOn) {
        this.groups = groups;
        for (RowGroupRead group : groups) {
            List<Probe> own = probesOf(footer, group, isOn).stream()
                    .filter(probe -> ByteRange.bytesOf(probe.ranges()) <= share * ByteRange.bytesOf(group.ranges()))
                    .toList();
            probes.add(own);
            own.forEach(probe -> ranges.addAll(probe.ranges()));
        }
    }

    /** Empty if nothing promises a gain. */
    public List<ByteRange> ranges() {
        return List.copyOf(ranges);
    }

    /** The row groups that are left, given the bytes of each of the {@link #ranges}. Some may now have fewer rows to read. */
    public List<RowGroupRead> apply(List<ByteSlice> fetched) {
        Map<ByteRange, ByteSlice> bytes = new HashMap<>();
        ranges.forEach(range -> bytes.put(range, fetched.get(bytes.size())));
        List<RowGroupRead> left = new ArrayList<>();
        for (int index = 0; index < groups.size(); index++) {
            if (probes.get(index).stream().allMatch(probe -> mayMatch(probe, bytes))) {
                left.add(groups.get(index));
            } else {
                groups.get(index).forget();
            }
        }
        return left;
    }

    private static List<Probe> probesOf(ParquetFooter footer, RowGroupRead group, Predicate<Optimization> isOn) {
        if (!group.binding().testsStoredFields()) {
            return List.of();
        }
        Function<LeafColumn, ChunkMetadata> chunks = leaf -> footer.chunk(group.number(), leaf);
        List<Probe> probes = new ArrayList<>(ValueProbes.of(group, chunks, isOn));
        if (isOn.test(Optimization.PAGE_INDEX_PRUNING)) {
            PageProbe.of(group, chunks).ifPresent(probes::add);
        }
        return probes;
    }

    /** An index that cannot be read proves nothing, and the rows themselves may be sound. */
    private static boolean mayMatch(Probe probe, Map<ByteRange, ByteSlice> bytes) {
        try {
            return probe.apply(bytes::get);
        } catch (QueryException unreadable) {
            return true;
        }
    }
}
