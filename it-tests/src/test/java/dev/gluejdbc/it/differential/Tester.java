package dev.gluejdbc.it.differential;

import dev.gluejdbc.it.DriverJar;
import dev.gluejdbc.it.Sql;
import dev.gluejdbc.it.slt.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Turns seeds into probes, compares the engines on them, and shrinks what differs. */
final class Tester implements AutoCloseable {
    /** Neighbouring seeds share their tables, since loading costs as much as many queries. */
    private static final int SEEDS_PER_DATABASE = 200;

    private final Engine driver;
    private final Engine duckDb;
    private final Calls calls;
    private final Map<Long, Database> latest = new HashMap<>();

    /** @param folder an empty folder for the embedded catalog */
    Tester(Path folder) throws SQLException, IOException, InterruptedException {
        driver = new Engine(Target.EMBEDDED, folder);
        duckDb = new Engine(Target.DUCKDB, folder);
        calls = new Calls(driver.connection());
    }

    /** Changes a setting of the driver alone. */
    void set(String name, String value) {
        try {
            Sql.execute(driver.connection(), "SET %s = '%s'".formatted(name, value.replace("'", "''")));
        } catch (SQLException refusal) {
            throw new IllegalArgumentException(refusal.getMessage(), refusal);
        }
    }

    /** The values that the driver offers for a setting. */
    List<String> choicesOf(String name) throws SQLException {
        String url = driver.connection().getMetaData().getURL();
        return Arrays.stream(DriverJar.driver().getPropertyInfo(url, new Properties()))
                .filter(property -> property.name.equals(name))
                .flatMap(property -> Arrays.stream(property.choices))
                .toList();
    }

    Comparison query(long seed) {
        return compare(Queries.probe(new Dice(seed)), database(seed));
    }

    Comparison call(long seed) {
        return compare(calls.probe(seed), new Database(List.of(), false));
    }

    int callsPerRound() {
        return calls.round();
    }

    private Database database(long seed) {
        long group = Math.floorDiv(seed, SEEDS_PER_DATABASE);
        latest.keySet().retainAll(Set.of(group));
        return latest.computeIfAbsent(group, key -> Database.of(new Dice(~key)));
    }

    private Comparison compare(Probe probe, Database database) {
        return Comparison.of(probe, database, driver, duckDb);
    }

    /** The smallest query and tables found that give the same verdict and symptom. */
    Comparison shrink(Comparison found) {
        // Each try would take the whole timeout.
        if (found.verdict() == Verdict.TIMED_OUT) {
            return found;
        }
        BiPredicate<Probe, Database> persists = (probe, database) -> {
            Comparison again = compare(probe, database);
            return again.verdict() == found.verdict()
                    && again.symptom().equals(found.symptom())
                    && again.theirs().getClass() == found.theirs().getClass();
        };
        Probe probe = found.probe();
        Database database = found.database();
        for (int round = 0; round < 2; round++) {
            Probe shrunk = shrink(probe, database, persists);
            Database used = database.usedBy(shrunk.sql().toString());
            database = (persists.test(shrunk, used) ? used : database)
                    .shrink(candidate -> persists.test(shrunk, candidate));
            probe = shrunk;
        }
        return compare(probe, database);
    }

    private static Probe shrink(Probe probe, Database database, BiPredicate<Probe, Database> persists) {
        Predicate<Fragment> test = sql -> persists.test(probe.with(sql), database);
        Fragment whole = probe.sql()
                .walk()
                .skip(1)
                .filter(inner -> inner.role() instanceof List)
                .filter(test)
                .findFirst()
                .orElse(probe.sql());
        Fragment shrunk = whole.shrink(test);
        return shrunk.toString().equals(probe.sql().toString())
                ? probe
                : shrink(probe.with(shrunk), database, persists);
    }

    @Override
    public void close() throws SQLException, IOException {
        try (duckDb) {
            driver.close();
        }
    }
}
