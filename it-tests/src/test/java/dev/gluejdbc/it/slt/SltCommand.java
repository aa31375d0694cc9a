package dev.gluejdbc.it.slt;

import dev.gluejdbc.it.BadNetwork;
import dev.gluejdbc.it.DriverJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code it-tests/slt}. */
@Command(name = "it-tests/slt [--no-build]", description = "Runs sqllogictest files.", showDefaultValues = true)
public final class SltCommand implements Callable<Integer> {
    @Option(names = "--on", split = ",", description = "Any of duckdb, embedded, servers and live.")
    List<Target> targets = LiveAccount.isNamedIn(System.getenv())
            ? List.of(Target.DUCKDB, Target.EMBEDDED, Target.LIVE)
            : List.of(Target.DUCKDB, Target.EMBEDDED);

    @Option(names = "--record", description = "First writes DuckDB's result under each query that has no ---- line.")
    boolean record;

    @Option(names = "--fail-rate", description = "The share of the requests to servers that is spoiled, from 0 to 1.")
    void setFailRate(double rate) {
        System.setProperty(BadNetwork.RATE, Double.toString(rate));
    }

    @Option(names = "--seed", description = "Chooses those requests and their faults.")
    void setSeed(long seed) {
        System.setProperty(BadNetwork.SEED, Long.toString(seed));
    }

    @Option(names = "--help", usageHelp = true, description = "Prints this text.")
    boolean help;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A .test file, or a folder of them.")
    List<Path> paths = List.of();

    private SltCommand() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SltCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (targets.contains(Target.LIVE)) {
            if (targets.contains(Target.SERVERS)) {
                System.err.println("live takes your AWS settings and servers must not, so run one at a time.");
                return 2;
            }
            DriverJar.allowUsersAwsSettings();
        }
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Script.find(path));
        }
        int passed = 0;
        int failed = 0;
        for (Path file : files) {
            if (record) {
                recordResults(file);
            }
            Script script = Script.read(file);
            for (Target target :
                    script.targets().stream().filter(targets::contains).toList()) {
                List<String> failures = Runner.run(script, target).failures();
                failures.forEach(System.out::println);
                if (failures.isEmpty()) {
                    passed++;
                } else {
                    failed++;
                }
            }
        }
        BadNetwork.faults().ifPresent(System.out::println);
        System.out.println(passed + " passed, " + failed + " failed");
        return passed > 0 && failed == 0 ? 0 : 1;
    }

    static void recordResults(Path file) throws IOException, SQLException, InterruptedException {
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        int originalSize = lines.size();
        Runner.run(Script.read(file), Target.DUCKDB).unrecorded().forEach((step, result) -> {
            int end = step.lastLine() + lines.size() - originalSize;
            lines.add(end, "----");
            lines.addAll(end + 1, result);
        });
        Files.write(file, lines);
    }
}
