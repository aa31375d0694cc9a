package dev.gluejdbc.bench;

import dev.gluejdbc.bench.WriteFigures.Write;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.compose.Proxy;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code bench/run}. */
@Command(
        name = "bench/run [--no-build]",
        description = "Measures TPC-H or TPC-DS beside DuckDB and checks every answer. Exits with 1 if a query fails.",
        showDefaultValues = true,
        sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    private static final Path ROOT = Path.of(System.getProperty("project.root", "."));
    private static final String NO_FILE_CACHE = "SET enable_external_file_cache = false";

    private static final int WRITE_TURNS = 2;

    enum Peer {
        MEASURE,
        REUSE,
        SKIP
    }

    enum WriteCase {
        WHOLE,
        DAYS,
        S3
    }

    @Option(names = "--row-formats", description = "Instead of TPC-H, an aggregate over CSV, JSON and Avro.")
    boolean rowFormats;

    @Option(
            names = "--writes",
            split = ",",
            arity = "0..1",
            fallbackValue = "whole,days,s3",
            description = "Instead of TPC-H, writes of lineitem: any of whole, days and s3.")
    List<WriteCase> writes = List.of();

    @Option(names = "--startup", description = "Instead of TPC-H, the time to a first row and of a second connection.")
    boolean startup;

    @Option(names = "--fetch", description = "Instead of TPC-H, all of lineitem through a ResultSet.")
    boolean fetch;

    @Option(
            names = "--heap",
            description = "Instead of beside DuckDB, TPC-H in this heap, such as 256m, beside ample memory.")
    Optional<String> heap = Optional.empty();

    @Option(
            names = "--all-rows",
            description = "With --heap, a sort, a DISTINCT, windows and a self-join of lineitem instead.")
    boolean allRows;

    @Option(names = "--tpcds", description = "TPC-DS instead of TPC-H.")
    boolean tpcds;

    @Option(names = "--shapes", description = "Instead of TPC-H, shapes outside TPC on local web events.")
    boolean shapes;

    @Option(names = "--scale", description = "The scale factor.")
    double scale = 1;

    @Option(names = "--layouts", split = ",", description = "Any of local, flat and part.")
    List<Layout> layouts = List.of(Layout.values());

    @Option(names = "--queries", split = ",", description = "The numbers or names of the queries, if not all.")
    List<String> queries = List.of();

    @Option(names = "--passes", description = "How often each engine runs the queries. 0 only prepares the data.")
    int passes = 3;

    @Option(names = "--data", description = "The folder that keeps the files and DuckDB's figures between runs.")
    Path dataFolder = ROOT.resolve("bench/data");

    @Option(names = "--servers", description = "docker, conda, or GLUE_URL,S3_URL of servers that are running.")
    Optional<String> servers = Optional.empty();

    @Option(names = "--latency-ms", description = "Delays every S3 request.")
    int latencyMillis;

    @Option(names = "--peer", description = "measure DuckDB, reuse its last figures where there are any, or skip it.")
    Peer peer = Peer.MEASURE;

    @Option(names = "--peer-threads", description = "DuckDB's threads on S3, where each read blocks one.")
    int peerThreads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--driver", description = "The class path of the driver.")
    String driver = ROOT.resolve("driver/target/glue-jdbc.jar").toString();

    @Option(names = "--set", description = "A setting for the driver, such as metadata_cache_seconds=0.")
    Map<String, String> settings = Map.of();

    @Option(names = "--jvm", description = "An option for the driver's JVM, such as --jvm=-Xmx1g.")
    List<String> jvmOptions = List.of();

    @Option(names = "--help", usageHelp = true, description = "Prints this text.")
    boolean help;

    private Benchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (startup) {
            compareStartup();
        }
        if (fetch) {
            compareFetching(new TpchData(dataFolder, scale));
        }
        if (startup || fetch) {
            return 0;
        }
        if (rowFormats) {
            return compareRowFormats(new TpchData(dataFolder, scale)) ? 0 : 1;
        }
        if (!writes.isEmpty()) {
            compareWrites(new TpchData(dataFolder, scale));
            return 0;
        }

        if (shapes) {
            layouts = List.of(Layout.LOCAL);
        }
        Dataset data = shapes
                ? new EventsData(dataFolder, scale)
                : tpcds
                        ? new TpcdsData(dataFolder, scale, ROOT.resolve("bench/target/tpcds-queries.jar"))
                        : new TpchData(dataFolder, scale);
        List<Trial> trials = allRows
                ? SmallHeap.trialsOverAllRows(new TpchData(dataFolder, scale))
                : data.trials(queries.isEmpty() ? data.queries() : queries);
        if (heap.isPresent()) {
            return compareHeaps(data, trials, heap.get()) ? 0 : 1;
        }
        boolean right = true;
        if (layouts.contains(Layout.LOCAL)) {
            right = compareOnDisk(data, trials);
        }
        List<Layout> remote =
                layouts.stream().filter(layout -> layout != Layout.LOCAL).toList();
        if (!remote.isEmpty()) {
            try (LocalAws aws = openServers()) {
                for (Layout layout : remote) {
                    right &= compareOnS3(DatasetLake.load(aws, data, layout), layout, data, trials);
                }
            }
        }
        return right ? 0 : 1;
    }

    private LocalAws openServers() throws IOException, InterruptedException {
        return LocalAws.open(servers.or(LocalAws::defaultChoice)
                .orElseThrow(() -> new IOException("Measuring on S3 needs Docker or micromamba.")));
    }

    private void compareStartup() throws IOException, SQLException, InterruptedException {
        try (LocalAws aws = openServers()) {
            Lake lake = Lake.fresh(aws);
            String table = new Startup(lake, dataFolder.toAbsolutePath().resolve("startup"))
                    .table(url -> ours(url, List.of()), passes);
            System.out.printf(
                    "%nThe first row, median of %d. The load average is %.1f.%n%n%s",
                    passes, ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(), table);
            SecondConnection.Cost second = SecondConnection.measure(driver, lake, Startup.QUERY);
            System.out.printf(
                    "%nA second connection takes %.0f ms. Requests: %d. Clients built: %d, after %d for the first.%n",
                    second.milliseconds(), second.requests(), second.newClients(), second.firstClients());
            aws.glue().deleteDatabase(delete -> delete.name(lake.database()));
        }
    }

    private void compareFetching(TpchData data) throws IOException, SQLException, InterruptedException {
        String table = new Fetching(data, passes).table(ours("jdbc:glue:memory", List.of()), Engine.duckDbStreaming());
        System.out.printf("%nEvery cell of lineitem %s, best of %d.%n%n%s", data.name(), passes, table);
    }

    private void compareWrites(TpchData data) throws IOException, SQLException, InterruptedException {
        jvmOptions = Stream.concat(Stream.of(Writes.HEAP), jvmOptions.stream()).toList();
        Function<String, Engine> engine = url -> ours(url, List.of());
        for (WriteCase kind : writes) {
            Writes copies = new Writes(data, kind != WriteCase.WHOLE, passes);
            List<Write> ours = new ArrayList<>();
            List<Write> peers = new ArrayList<>();
            if (kind == WriteCase.S3) {
                try (LocalAws aws = openServers()) {
                    ours.addAll(copies.oursOnS3(engine, aws));
                }
            } else {
                // The engines take turns, so that a busy spell of the machine does not fall on one alone.
                for (int turn = 0; turn < WRITE_TURNS; turn++) {
                    ours.addAll(copies.oursOnDisk(engine));
                    peers.addAll(peer == Peer.SKIP ? List.of() : copies.duckDbOnDisk());
                }
            }
            System.out.printf(
                    "%nWriting lineitem %s, %s, with %s. The load average is %.1f.%n%n%s",
                    data.name(),
                    kind.name().toLowerCase(Locale.ROOT),
                    Writes.HEAP,
                    ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                    new WriteFigures(ours, peers).table());
        }
    }

    private boolean compareRowFormats(TpchData data) throws IOException, SQLException, InterruptedException {
        RowFormats formats = new RowFormats(data);
        if (passes == 0) {
            return true;
        }
        System.out.printf(
                "%nlineitem %s with %s, best of %d. On Avro the peer is a loop over the Avro library.%n%n",
                data.name(), RowFormats.HEAP, passes);
        jvmOptions =
                Stream.concat(Stream.of(RowFormats.HEAP), jvmOptions.stream()).toList();
        Map<String, Measurement> peers = peer == Peer.SKIP ? Map.of() : formats.measurePeers(passes);
        Report report = new Report(ours("jdbc:glue:memory", List.of()).measure(List.of(formats.ours()), passes), peers);
        System.out.print(report.table(formats.ours()));
        report.failures().forEach(System.out::println);
        return report.failures().isEmpty();
    }

    private boolean compareHeaps(Dataset data, List<Trial> trials, String size)
            throws IOException, SQLException, InterruptedException {
        System.out.printf(
                "%n%s %s with -Xmx%s and -Xmx%s, best of %d%n%n",
                data.title(), data.name(), size, SmallHeap.AMPLE, passes);
        Engine engine = ours("jdbc:glue:memory", data.localViews());
        SmallHeap figures = new SmallHeap(
                engine.withHeap(size).measure(List.of(trials), passes),
                peer == Peer.SKIP ? Map.of() : engine.withHeap(SmallHeap.AMPLE).measure(List.of(trials), passes));
        System.out.print(figures.table(trials));
        List<String> failures = Stream.of(figures.small(), figures.ample())
                .flatMap(measured -> new Report(measured, Map.of()).failures().stream())
                .toList();
        failures.forEach(System.out::println);
        return failures.isEmpty();
    }

    private boolean compareOnDisk(Dataset data, List<Trial> trials)
            throws IOException, SQLException, InterruptedException {
        List<String> setup = new ArrayList<>(data.localViews());
        setup.add(NO_FILE_CACHE);
        List<Trial> scaling = trials.stream()
                .filter(trial -> !tpcds && trial.name().equals("Q1"))
                .flatMap(first -> Stream.of(1, 2)
                        .map(threads -> new Trial(
                                "Q1 with threads=" + threads,
                                List.of("SET threads = " + threads),
                                first.sql(),
                                first.expected())))
                .toList();
        return compare(data, "local", ours("jdbc:glue:memory", setup), Engine.duckDbOnDisk(setup), trials, scaling);
    }

    private boolean compareOnS3(Lake lake, Layout layout, Dataset data, List<Trial> trials)
            throws IOException, InterruptedException {
        try (Proxy distant = new Proxy(lake.aws().s3Endpoint())) {
            distant.intercept(Interceptor.delay(Duration.ofMillis(latencyMillis)));
            URI s3 = latencyMillis > 0 ? distant.endpoint() : lake.aws().s3Endpoint();
            // DuckDB makes no Glue call, and moto takes over a second to list lineitem's partitions.
            Engine ours = ours(
                    LocalAws.jdbcUrl(lake.aws().glueEndpoint(), s3) + "&default_schema=" + lake.database(),
                    List.of(NO_FILE_CACHE, "SET metadata_cache_seconds = 3600"));
            Engine duckDb = Engine.duckDbOnS3(
                    ROOT.resolve("bench/target/duckdb-s3.jar"),
                    lake,
                    data,
                    layout,
                    s3,
                    List.of(NO_FILE_CACHE, "SET threads = " + peerThreads));
            String title = "%s, latency %d ms, DuckDB with %d threads".formatted(layout, latencyMillis, peerThreads);
            return compare(data, title, ours, duckDb, trials, List.of());
        }
    }

    private Engine ours(String url, List<String> common) {
        List<String> setup = new ArrayList<>(common);
        settings.forEach((name, value) -> setup.add("SET " + name + " = " + DuckDb.literal(value)));
        return Engine.driver(driver, jvmOptions, url, setup);
    }

    private boolean compare(
            Dataset data, String title, Engine ours, Engine duckDb, List<Trial> trials, List<Trial> scaling)
            throws IOException, InterruptedException {
        if (passes == 0) {
            return true;
        }
        System.out.printf("%n%s %s, %s, best of %d%n%n", data.title(), data.name(), title, passes);
        List<List<Trial>> rounds = List.of(trials, scaling);
        Path kept = data.root().resolve("duckdb").resolve(title.replaceAll("\\W+", "-"));
        Map<String, Measurement> peers = peer == Peer.SKIP ? Map.of() : measurePeer(duckDb, rounds, kept);
        Report report = new Report(ours.measure(rounds, passes), peers);
        System.out.print(report.table(trials));
        if (!scaling.isEmpty()) {
            System.out.printf("%n%s", report.speedUp(scaling.get(0), scaling.get(1)));
        }
        report.failures().forEach(System.out::println);
        return report.failures().isEmpty();
    }

    private Map<String, Measurement> measurePeer(Engine duckDb, List<List<Trial>> rounds, Path kept)
            throws IOException, InterruptedException {
        Files.createDirectories(kept);
        Map<String, Measurement> figures = new HashMap<>();
        for (Trial trial : rounds.stream().flatMap(List::stream).toList()) {
            if (peer == Peer.REUSE && Files.exists(kept.resolve(trial.name()))) {
                figures.put(trial.name(), Stored.read(kept.resolve(trial.name()), Measurement.class));
            }
        }
        if (!figures.isEmpty()) {
            System.out.printf("%d of DuckDB's figures are from an earlier run.%n%n", figures.size());
        }
        List<List<Trial>> missing = rounds.stream()
                .map(round -> round.stream()
                        .filter(trial -> !figures.containsKey(trial.name()))
                        .toList())
                .filter(round -> !round.isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            for (Map.Entry<String, Measurement> fresh :
                    duckDb.measure(missing, passes).entrySet()) {
                figures.put(fresh.getKey(), fresh.getValue());
                if (fresh.getValue().failure() == null) {
                    Stored.write(kept.resolve(fresh.getKey()), fresh.getValue());
                }
            }
        }
        return figures;
    }
}
