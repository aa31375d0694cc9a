package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.parquet.ParquetFooter;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** What a statement has fetched of one table while planning, so that its scans need not fetch it again. */
public final class Samples {
    private final Map<Location, Page> firstPages = new ConcurrentHashMap<>();
    private final Map<StoredFile, ParquetFooter> footers = new ConcurrentHashMap<>();

    Map<Location, Page> firstPages() {
        return firstPages;
    }

    Map<StoredFile, ParquetFooter> footers() {
        return footers;
    }

    /** At most {@code count} items, evenly spread. */
    static <T> List<T> spread(List<T> items, int count) {
        int taken = Math.min(count, items.size());
        return IntStream.range(0, taken)
                .mapToObj(index -> items.get((int) ((2L * index + 1) * items.size() / (2L * taken))))
                .toList();
    }
}
