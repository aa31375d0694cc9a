package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.glue.io.WeighedCache;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Footers and byte ranges of remote files. An entry is found only by the same caller and for the same version of the
 * file, so it can be neither stale nor leaked.
 */
public final class FileCache {
    public static final Setting<Boolean> ENABLED = Setting.flag(
            "enable_external_file_cache", "Whether footers and bytes of files on S3 are kept in spare memory.", true);

    private static final int BYTES_PER_ENTRY = 300;

    private final @Nullable WeighedCache entries;

    private record Key(Object identity, StoredFile file, Object part) {}

    FileCache(QueryContext context) {
        entries = context.setting(ENABLED) ? WeighedCache.shared(context.runtime(), "remote files", 2) : null;
    }

    /** Without a version, a replaced file cannot be told from the one before. */
    boolean keeps(ObjectStore store, StoredFile file) {
        return entries != null && store.isRemote() && !file.version().isEmpty();
    }

    public <T> @Nullable T get(ObjectStore store, StoredFile file, Object part, Class<T> type) {
        return entries != null && keeps(store, file) ? type.cast(entries.get(keyOf(store, file, part))) : null;
    }

    public void put(ObjectStore store, StoredFile file, Object part, Object value, long bytes) {
        if (entries != null && keeps(store, file)) {
            entries.put(keyOf(store, file, part), value, bytes + BYTES_PER_ENTRY);
        }
    }

    /** At least as many bytes as a caller could find here of each file. It looks at all entries. */
    Map<StoredFile, Long> bytesByFile() {
        Map<StoredFile, Long> sums = new HashMap<>();
        if (entries != null) {
            entries.keys().forEach(key -> {
                if (key instanceof Key held && held.part() instanceof ByteRange range) {
                    sums.merge(held.file(), (long) range.length(), Long::sum);
                }
            });
        }
        return sums;
    }

    private static Key keyOf(ObjectStore store, StoredFile file, Object part) {
        return new Key(store.identity(), file, part);
    }
}
