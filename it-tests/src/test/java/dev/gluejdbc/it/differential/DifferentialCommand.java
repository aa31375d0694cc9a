package dev.gluejdbc.it.differential;

import dev.gluejdbc.it.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code it-tests/differ}. */
@Command(
        name = "it-tests/differ [--no-build]",
        description = "Compares the driver with DuckDB on random SQL. Exits with 1 if it finds a defect.",
        showDefaultValues = true,
        sortOptions = false)
public final class DifferentialCommand implements Callable<Integer> {
    private static final int PROGRESS_EVERY = 1_000;

    @Option(names = "--seed", description = "The first seed. Each query or call takes the next.")
    long seed = System.currentTimeMillis();

    @Option(names = "--count", description = "How many to run.")
    int count = 10_000;

    @Option(names = "--calls", description = "Instead of queries, calls of functions and casts.")
    boolean calls;

    @Option(names = "--show", split = ",", description = "The verdicts to shrink and print.")
    Set<Verdict> shown = Verdict.defects();

    @Option(names = "--reports", description = "The most to shrink and print.")
    int reports = 20;

    @Option(names = "--set", description = "A setting for the driver, such as operator_memory_limit=0B.")
    Map<String, String> settings = Map.of();

    @Option(names = "--help", usageHelp = true, description = "Prints this text.")
    boolean help;

    private DifferentialCommand() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new DifferentialCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        Path folder = Files.createTempDirectory("glue-jdbc-differ");
        try (Tester tester = new Tester(folder)) {
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                tester.set(setting.getKey(), setting.getValue());
            }
            Tally tally = new Tally(tester, shown, reports, System.out::println);
            for (int done = 1; done <= count; done++) {
                long next = seed + done - 1;
                tally.add(next, calls ? tester.call(next) : tester.query(next));
                if (done % PROGRESS_EVERY == 0 || done == count) {
                    System.out.printf("# %d from seed %d: %s%n", done, seed, tally);
                }
            }
            return tally.hasDefects() ? 1 : 0;
        } finally {
            Folders.delete(folder);
        }
    }
}
