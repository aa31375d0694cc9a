package dev.gluejdbc.bench;

import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The time from the start of a JVM to the first row of a table, beside a bare program on the SDK. */
final class Startup {
    private static final String TABLE = "visits";
    private static final String FILE = "data.parquet";
    static final String QUERY = "SELECT * FROM " + TABLE;
    private static final String FIRST_CELL = "page 0";
    private static final String PARQUET_MAGIC = "PAR1";

    /** The bare program must not pay for searching the benchmark's other libraries. */
    private static final Pattern SDK_JARS = Pattern.compile("amazon|httpcomponents|reactivestreams|slf4j-api");

    private final Lake lake;
    private final Path folder;

    private record Program(ProcessBuilder java, String expected) {}

    private record Start(double seconds, double cpuSeconds, int classes) {}

    /** Writes one small Parquet file, and makes it a table of the lake. */
    Startup(Lake lake, Path folder) throws IOException, SQLException {
        this.lake = lake;
        this.folder = folder;
        Path files = Files.createDirectories(folder.resolve(TABLE));
        try (Connection duckDb = DuckDb.connect()) {
            Dataset.execute(
                    duckDb,
                    "COPY (SELECT 'page ' || id AS page, id FROM range(1000) ids(id)) TO "
                            + DuckDb.literal(files.resolve(FILE)));
        }
        lake.upload(TABLE, files);
        lake.createTable(TABLE, List.of(Lake.column("page", "string"), Lake.column("id", "bigint")), List.of());
    }

    static void print(Options options, LocalAws aws) throws IOException, SQLException, InterruptedException {
        Lake lake = Lake.fresh(aws);
        String table = new Startup(lake, options.dataFolder.toAbsolutePath().resolve("startup"))
                .table(url -> options.ours(url, List.of()), options.passes);
        System.out.printf(
                "%nThe first row, median of %d. The load average is %.1f.%n%n%s",
                options.passes, ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(), table);
        SecondConnection.Cost second = SecondConnection.measure(options.driver, lake, QUERY);
        System.out.printf(
                "%nA second connection takes %.0f ms. Requests: %d. Clients built: %d, after %d for the first.%n",
                second.milliseconds(), second.requests(), second.newClients(), second.firstClients());
        aws.glue().deleteDatabase(delete -> delete.name(lake.database()));
    }

    /** @param driver the engine for a URL */
    private String table(Function<String, Engine> driver, int passes) throws IOException, InterruptedException {
        LocalAws aws = lake.aws();
        Engine embedded = driver.apply("jdbc:glue:local:" + folder.resolve("catalog"));
        String create = "CREATE TABLE IF NOT EXISTS %s AS FROM read_parquet(%s)"
                .formatted(TABLE, DuckDb.literal(folder.resolve(TABLE).resolve(FILE)));
        embedded.run(List.of(List.of(new Trial("create", List.of(), create, null))), 1);

        Map<String, Program> programs = new LinkedHashMap<>();
        programs.put("Bare SDK program", bare());
        programs.put("Glue table", firstRow(driver.apply(Engine.url(lake, aws.s3Endpoint()))));
        programs.put("Embedded table", firstRow(embedded));
        Map<String, List<Start>> starts = new LinkedHashMap<>();
        // The programs take turns, so that a busy spell of the machine does not fall on one alone.
        for (int pass = 0; pass < passes; pass++) {
            for (Map.Entry<String, Program> program : programs.entrySet()) {
                starts.computeIfAbsent(program.getKey(), name -> new ArrayList<>())
                        .add(start(program.getValue()));
            }
        }

        double bare = median(starts.values().iterator().next(), Start::seconds);
        StringBuilder table = new StringBuilder(
                "| From JVM start | Seconds | Ratio | CPU seconds | Classes |\n|---|---:|---:|---:|---:|\n");
        starts.forEach((name, all) -> table.append(String.format(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %.2f | %,.0f |%n",
                name,
                median(all, Start::seconds),
                median(all, Start::seconds) / bare,
                median(all, Start::cpuSeconds),
                median(all, Start::classes))));
        return table.toString();
    }

    private Program bare() {
        String sdk = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> SDK_JARS.matcher(jar).find())
                .collect(Collectors.joining(File.pathSeparator));
        Engine engine = Engine.driver(sdk, List.of("-Dslf4j.internal.verbosity=ERROR"), "", List.of());
        return new Program(
                engine.java(
                        BareProgram.class,
                        LocalAws.REGION,
                        lake.aws().glueEndpoint().toString(),
                        lake.aws().s3Endpoint().toString(),
                        lake.database(),
                        TABLE,
                        LocalAws.BUCKET,
                        lake.key(TABLE + "/" + FILE)),
                PARQUET_MAGIC);
    }

    private static Program firstRow(Engine engine) {
        return new Program(engine.java(FirstRow.class, engine.url(), QUERY), FIRST_CELL);
    }

    private static Start start(Program program) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = program.java().start();
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            String answer = out.readLine();
            double seconds = (System.nanoTime() - start) / 1e9;
            List<String> costs = out.lines().toList();
            if (process.waitFor() != 0 || !program.expected().equals(answer)) {
                throw new IOException("Expected %s, and got %s from %s."
                        .formatted(program.expected(), answer, program.java().command()));
            }
            return new Start(seconds, Double.parseDouble(costs.get(0)), Integer.parseInt(costs.get(1)));
        }
    }

    private static double median(List<Start> starts, ToDoubleFunction<Start> figure) {
        return starts.stream().mapToDouble(figure).sorted().toArray()[starts.size() / 2];
    }
}
