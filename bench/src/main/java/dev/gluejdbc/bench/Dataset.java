package dev.gluejdbc.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.duckdb.DuckDBConnection;

/** A benchmark's tables at one scale as Parquet files, which DuckDB writes on first use and later runs find again. */
public abstract class Dataset {
    /** @param partitionKey the column by which {@link Layout#PART} cuts it */
    record Table(String name, List<Column> columns, Optional<String> partitionKey) {
        Optional<String> partitionKey(Layout layout) {
            return partitionKey.filter(key -> layout == Layout.PART);
        }
    }

    /** @param type as DuckDB spells it */
    record Column(String name, String type) {
        String hiveType() {
            return type.equals("varchar") ? "string" : type;
        }
    }

    interface Questions {
        /** The statements by their names. DuckDB has the tables. */
        Map<String, String> byName(Connection duckDb) throws IOException, SQLException;
    }

    interface FolderWriter {
        void write(DuckDBConnection duckDb, Path folder) throws IOException, SQLException;
    }

    private final String title;
    private final double scale;
    private final Path root;

    Dataset(String title, Path dataFolder, double scale) {
        this.title = title;
        this.scale = scale;
        root = dataFolder.toAbsolutePath().resolve(name(scale));
    }

    abstract List<Table> tables();

    /** Creates the table or view {@code generated}, with the table's rows. */
    abstract void generate(Table table, DuckDBConnection duckDb) throws IOException, SQLException;

    /** What {@code --queries} calls each query: a number in TPC, and a name elsewhere. */
    abstract List<String> queries();

    /**
     * The statements of one query by their names, such as {@code Q14a} and {@code Q14b}.
     *
     * @param duckDb has the tables
     */
    abstract Map<String, String> statements(String query, Connection duckDb) throws IOException, SQLException;

    private static String name(double scale) {
        return "sf"
                + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString().replace('.', '_');
    }

    /** Such as {@code sf1} or {@code sf0_01}. */
    String name() {
        return name(scale);
    }

    /** Such as {@code TPC-H}. */
    String title() {
        return title;
    }

    double scale() {
        return scale;
    }

    Path root() {
        return root;
    }

    /** The statements that show the local files as the tables, to us or to DuckDB. */
    public List<String> localViews() throws IOException, SQLException {
        List<String> views = new ArrayList<>();
        for (Table table : tables()) {
            views.add("CREATE VIEW %s AS SELECT * FROM read_parquet(%s)"
                    .formatted(table.name(), DuckDb.literal(file(table.name()))));
        }
        return views;
    }

    /** All queries with DuckDB's answers on the local files. */
    public List<Trial> trials() throws IOException, SQLException {
        return trials(queries());
    }

    List<Trial> trials(List<String> chosen) throws IOException, SQLException {
        return answered(duckDb -> {
            Map<String, String> texts = new LinkedHashMap<>();
            for (String name : chosen) {
                texts.putAll(statements(name, duckDb));
            }
            return texts;
        });
    }

    List<Trial> answered(Questions questions) throws IOException, SQLException {
        try (Connection duckDb = DuckDb.connect();
                Statement statement = duckDb.createStatement()) {
            for (String view : localViews()) {
                statement.execute(view);
            }
            List<Trial> trials = new ArrayList<>();
            for (Map.Entry<String, String> query : questions.byName(duckDb).entrySet()) {
                trials.add(
                        new Trial(query.getKey(), List.of(), query.getValue(), Answer.of(statement, query.getValue())));
            }
            return trials;
        }
    }

    /** The folder that holds a table's files, and nothing else, in a layout. */
    Path folder(Table table, Layout layout) throws IOException, SQLException {
        Path whole = file(table.name());
        Optional<String> key = table.partitionKey(layout);
        if (key.isEmpty()) {
            return localFolder(table.name());
        }
        return writeOnce(root.resolve("part").resolve(table.name()), (duckDb, folder) -> {
            // One thread and sorted input give one file a partition.
            execute(duckDb, "SET threads = 1");
            execute(
                    duckDb,
                    "COPY (FROM read_parquet(%1$s) ORDER BY %2$s, 1) TO %3$s (FORMAT parquet, PARTITION_BY (%2$s))"
                            .formatted(DuckDb.literal(whole), key.get(), DuckDb.literal(folder)));
        });
    }

    Table table(String name) {
        return tables().stream()
                .filter(table -> table.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    Path file(String table) throws IOException, SQLException {
        String name = table + ".parquet";
        return writeOnce(localFolder(table), (duckDb, folder) -> {
                    generate(table(table), duckDb);
                    execute(
                            duckDb,
                            "COPY generated TO " + DuckDb.literal(folder.resolve(name)) + " (COMPRESSION snappy)");
                })
                .resolve(name);
    }

    private Path localFolder(String table) {
        return root.resolve("local").resolve(table);
    }

    /** Writes under another name and renames, so that an interrupted run leaves nothing that looks complete. */
    static Path writeOnce(Path folder, FolderWriter writer) throws IOException, SQLException {
        if (Files.notExists(folder)) {
            System.err.println("Writing " + folder);
            Path unfinished = Files.createTempDirectory(Files.createDirectories(folder.getParent()), ".unfinished");
            try (Connection duckDb = DuckDb.connect()) {
                writer.write(duckDb.unwrap(DuckDBConnection.class), unfinished);
            }
            Files.move(unfinished, folder);
        }
        return folder;
    }

    static void execute(Connection duckDb, String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }
}
