package dev.gluejdbc.bench;

import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalTrino;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Has Trino write a dataset again in another format, as one file with Snappy for each table. */
final class TrinoCopies {
    private static final String HEAP = "3g";
    private static final int OPTIMIZING_COMPILER = 4;

    private TrinoCopies() {}

    /**
     * Tables that the target has already are left alone.
     *
     * @param catalog Trino's, which decides the table format
     */
    static void write(Dataset data, Lake source, Lake target, String catalog, String fileFormat)
            throws IOException, InterruptedException {
        List<String> statements = new ArrayList<>(List.of(
                "SET SESSION %s.compression_codec = 'SNAPPY'".formatted(catalog),
                "SET SESSION task_min_writer_count = 1",
                "SET SESSION task_max_writer_count = 1"));
        // Delta Lake has only Parquet, and so no such property.
        String properties = catalog.equals("delta") ? "" : "WITH (format = '%s')".formatted(fileFormat);
        for (Dataset.Table table : data.tables()) {
            statements.add("CREATE TABLE IF NOT EXISTS %s.%s.%s %s AS SELECT * FROM %3$s"
                    .formatted(catalog, target.database(), table.name(), properties));
        }
        try (LocalTrino server = new LocalTrino(source.aws(), HEAP, OPTIMIZING_COMPILER)) {
            Engine.trino(Options.fetched("trino-jdbc.jar"), server, source)
                    .withMoreSetup(statements)
                    .run(List.of(), 1);
        }
    }
}
