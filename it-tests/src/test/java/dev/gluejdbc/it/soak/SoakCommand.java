package dev.gluejdbc.it.soak;

import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.it.Folders;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code it-tests/soak}. */
@Command(
        name = "it-tests/soak [--no-build]",
        description =
                "Has many connections query, write and cancel at once, half of them on an embedded catalog and half on the local servers."
                        + " Exits with 1 on a wrong result, an unexpected error or a leak.",
        showDefaultValues = true,
        sortOptions = false)
public final class SoakCommand implements Callable<Integer> {
    private static final long MEGABYTE = 1 << 20;
    /** Loaded classes, the parser's cache and the connections' histories stay. */
    private static final long HEAP_ALLOWANCE_MEGABYTES = 32;

    private static final int SETTLING_ATTEMPTS = 100;
    private static final int SETTLING_MILLISECONDS = 300;

    @Option(names = "--seed", description = "Fixes what each connection tries.")
    long seed = System.currentTimeMillis();

    @Option(names = "--seconds", description = "For how long the connections start new work.")
    int seconds = 600;

    @Option(names = "--steps", description = "The most statements for each connection.")
    int steps = Integer.MAX_VALUE;

    @Option(names = "--connections", description = "How many work at once.")
    int connections = 32;

    @Option(
            names = "--rows",
            description = "The size of the tables that are sorted, joined and aggregated; at least 5000.")
    int rows = 1_000_000;

    @Option(names = "--help", usageHelp = true, description = "Prints this text.")
    boolean help;

    private final Findings findings = new Findings();

    private SoakCommand() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SoakCommand()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        System.out.printf(
                "Seed %d, %d connections, %d rows, a heap of %d MB%n",
                seed, connections, rows, Runtime.getRuntime().maxMemory() / MEGABYTE);
        Path folder = Files.createTempDirectory("glue-jdbc-soak").toRealPath();
        try (LocalAws aws = LocalAws.open(LocalAws.defaultChoice()
                .orElseThrow(() -> new IllegalStateException("The local servers need Docker or micromamba.")))) {
            Path temporary = folder.resolve("temporary");
            String option = "temp_directory=" + URLEncoder.encode(temporary.toString(), StandardCharsets.UTF_8);
            String onServers = LocalAws.jdbcUrl(aws.glueEndpoint(), aws.s3Endpoint()) + "&default_schema="
                    + Lake.fresh(aws).database();
            long threads = Levels.threads();
            long sockets = Levels.sockets();
            List<Site> sites = List.of(
                    new Site("jdbc:glue:local:" + folder.resolve("catalog") + "?" + option, rows),
                    new Site(onServers + "&" + option, rows));
            soak(sites, temporary);
            for (Site site : sites) {
                site.audit(findings);
            }
            requireBack("threads", threads, 0, Levels::threads);

            requireBack("sockets", sockets, 0, Levels::sockets);
        } finally {
            Folders.delete(folder);
        }
        System.out.println(findings.defects() + " defects");
        return findings.defects() == 0 ? 0 : 1;
    }

    /** Memory and files are measured while the connections are still open, since closing them would hide a leak. */
    private void soak(List<Site> sites, Path temporary) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        SplittableRandom seeds = new SplittableRandom(seed);
        List<User> users = new ArrayList<>();
        try (Connection idle = sites.get(0).connect()) {
            for (int index = 0; index < connections; index++) {
                users.add(new User(sites.get(index % sites.size()), seeds.nextLong(), findings, threads));
            }
            LongSupplier heap = () -> (Levels.heapBytes() - Levels.cachedBytes(idle)) / MEGABYTE;
            long heapAtFirst = heap.getAsLong();
            long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
            for (Future<?> work : threads.invokeAll(
                    users.stream().map(user -> workOf(user, end)).toList())) {
                work.get();
            }
            findings.printTimes();
            requireBack("MB of heap, without caches", heapAtFirst, HEAP_ALLOWANCE_MEGABYTES, heap);
            requireBack("reserved bytes", 0, 0, () -> {
                // Dropped results are closed once they have been collected.
                System.gc();
                return Levels.reservedBytes(idle);
            });
            requireBack("temporary files", 0, 0, () -> Levels.filesIn(temporary));
        } finally {
            threads.shutdown();
            for (User user : users) {
                user.close();
            }
        }
    }

    private Callable<User> workOf(User user, long end) {
        return () -> {
            for (int step = 0; step < steps && System.nanoTime() - end < 0; step++) {
                user.step();
            }
            user.finish();
            return user;
        };
    }

    /** Nothing that ends a statement or a connection waits for its threads, so a level takes a moment to fall. */
    private void requireBack(String what, long atFirst, long allowance, LongSupplier level)
            throws InterruptedException {
        long now = level.getAsLong();
        for (int attempt = 0; now > atFirst + allowance && attempt < SETTLING_ATTEMPTS; attempt++) {
            Thread.sleep(SETTLING_MILLISECONDS);
            now = level.getAsLong();
        }
        System.out.printf("%-28s %d at first, %d at last%n", what, atFirst, now);
        if (now > atFirst + allowance) {
            findings.defect("A leak of " + what + ".");
        }
    }
}
