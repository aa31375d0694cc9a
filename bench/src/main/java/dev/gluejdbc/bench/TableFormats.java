package dev.gluejdbc.bench;

import dev.gluejdbc.compose.Lake;
import java.io.IOException;
import java.sql.SQLException;

/** TPC-H over Iceberg or Delta tables beside the same over Hive's. Trino writes both, as Parquet with Snappy, so only the metadata differs. */
final class TableFormats {
    private static final String HIVE = "hive";

    private TableFormats() {}

    /**
     * Prints the report that it returns.
     *
     * @param format the name of Trino's catalog for it
     */
    static Report besideHive(String format, Options options, SharedServers servers)
            throws IOException, SQLException, InterruptedException {
        Dataset data = options.tpch();
        Lake source = DatasetLake.load(servers.get(), data, Layout.FLAT);
        return new Contest(options, data)
                .inTurns(
                        format + " beside Hive",
                        ours(copy(data, source, format), options),
                        "Hive",
                        ours(copy(data, source, HIVE), options));
    }

    private static Engine ours(Lake lake, Options options) {
        return options.ours(Engine.url(lake, lake.aws().s3Endpoint()), Stage.OURS_ON_S3);
    }

    /** Trino registers a table when it is whole, so one that an earlier run left can be used. */
    private static Lake copy(Dataset data, Lake source, String format) throws IOException, InterruptedException {
        Lake copy = new Lake(source.aws(), source.database() + "_" + format);
        if (source.aws().glue().getDatabases(all -> {}).databaseList().stream()
                .noneMatch(database -> database.name().equals(copy.database()))) {
            copy.createDatabase();
        }
        int copied = source.aws()
                .glue()
                .getTables(get -> get.databaseName(copy.database()))
                .tableList()
                .size();
        if (copied < data.tables().size()) {
            TrinoCopies.write(data, source, copy, format, "PARQUET");
        }
        return copy;
    }
}
