package dev.gluejdbc.glue.hive;

import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.PathNames;
import dev.gluejdbc.spi.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The directories that a table's partitions have, and so where a new one goes. */
public final class PartitionDirectories {
    private final List<Field> keys;
    private final Map<String, Integer> owners = new HashMap<>();
    private final Set<String> inAnyCase = new HashSet<>();

    PartitionDirectories(List<Field> keys) {
        this.keys = keys;
    }

    /** Notes that one more partition has this directory. */
    public void take(String directory) {
        owners.merge(directory, 1, Integer::sum);
        inAnyCase.add(directory.toLowerCase(Locale.ROOT));
    }

    /** How many partitions have this directory. */
    int owners(Location directory) {
        return owners.getOrDefault(directory.toString(), 0);
    }

    /** The {@code key=value} directories below the root, even if another partition has them. */
    public Location usual(Location root, List<String> values) {
        Location usual = PartitionNames.directory(root, keys, values, PathNames::ofValue);
        // A folder may be on a disk that ignores case, or be moved to one.
        boolean differsOnlyInCase = root.isLocal()
                && owners(usual) == 0
                && inAnyCase.contains(usual.toString().toLowerCase(Locale.ROOT));
        // Windows drops the dot at the end of a name, and the files would be found under another one.
        boolean losesADot =
                root.isLocal() && Location.ON_WINDOWS && values.stream().anyMatch(value -> value.endsWith("."));
        return differsOnlyInCase || losesADot
                ? PartitionNames.directory(root, keys, values, PathNames::ofValueInAnyCase)
                : usual;
    }
}
