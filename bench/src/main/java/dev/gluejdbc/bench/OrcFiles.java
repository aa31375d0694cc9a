package dev.gluejdbc.bench;

import dev.gluejdbc.compose.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** TPC-H over ORC files that Trino has written, beside the same over Parquet. Both are on the local disk and use Snappy. */
final class OrcFiles {
    private OrcFiles() {}

    /** Prints the report that it returns. */
    static Report besideParquet(Options options, SharedServers servers)
            throws IOException, SQLException, InterruptedException {
        Dataset data = options.tpch();
        Path root = data.root().resolve("orc");
        if (Files.notExists(root)) {
            write(data, DatasetLake.load(servers.get(), data, Layout.FLAT), root);
        }
        List<String> setup = new ArrayList<>(List.of(Stage.NO_FILE_CACHE));
        for (Dataset.Table table : data.tables()) {
            setup.add("CREATE VIEW %s AS SELECT * FROM read_orc(%s)"
                    .formatted(table.name(), DuckDb.literal(root.resolve(table.name()))));
        }
        return new Contest(options, data)
                .inTurns(
                        "ORC beside Parquet",
                        new Stage.OnDisk(setup).ours(options),
                        "Parquet",
                        Stage.onDisk(data).ours(options));
    }

    /** Trino copies each table to one file, which is then fetched from S3. */
    private static void write(Dataset data, Lake parquet, Path root)
            throws IOException, SQLException, InterruptedException {
        Lake orc = Lake.fresh(parquet.aws());
        TrinoCopies.write(data, parquet, orc, "hive", "ORC");
        Dataset.writeOnce(root, (duckDb, folder) -> {
            for (Dataset.Table table : data.tables()) {
                orc.download(table.name(), Files.createDirectory(folder.resolve(table.name())), ".orc");
            }
        });
    }
}
