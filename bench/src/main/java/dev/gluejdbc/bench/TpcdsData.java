package dev.gluejdbc.bench;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/** The TPC-DS tables, with the seven fact tables partitioned by date key. Five of them have NULL keys too. */
final class TpcdsData extends Dataset {
    private static final Map<String, String> PARTITION_KEYS = Map.of(
            "store_sales",
            "ss_sold_date_sk",
            "store_returns",
            "sr_returned_date_sk",
            "catalog_sales",
            "cs_sold_date_sk",
            "catalog_returns",
            "cr_returned_date_sk",
            "web_sales",
            "ws_sold_date_sk",
            "web_returns",
            "wr_returned_date_sk",
            "inventory",
            "inv_date_sk");

    private final TpcdsQueries queries;

    TpcdsData(Path dataFolder, double scale, Path queryJar) {
        super("TPC-DS", dataFolder.resolve("tpcds"), scale);
        queries = new TpcdsQueries(queryJar);
    }

    @Override
    List<Table> tables() {
        return io.trino.tpcds.Table.getBaseTables().stream()
                .filter(table -> table != io.trino.tpcds.Table.DBGEN_VERSION)
                .map(table -> new Table(
                        table.getName(),
                        Stream.of(table.getColumns())
                                .map(column -> new Column(column.getName(), type(column.getType())))
                                .toList(),
                        Optional.ofNullable(PARTITION_KEYS.get(table.getName()))))
                .toList();
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DECIMAL ->
                "decimal(%d,%d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case VARCHAR, CHAR, TIME -> "varchar";
        };
    }

    @Override
    List<String> queries() {
        return TpcdsQueries.NUMBERS.stream().map(String::valueOf).toList();
    }

    @Override
    Map<String, String> statements(String number, Connection duckDb) throws IOException, SQLException {
        return queries.statements(Integer.parseInt(number), duckDb);
    }

    /** The generator gives every value as text, which DuckDB takes much faster from a file than from its appender. */
    @Override
    void generate(Table table, DuckDBConnection duckDb) throws IOException, SQLException {
        io.trino.tpcds.Table source = io.trino.tpcds.Table.getTable(table.name());
        Path texts = Files.createTempFile(root(), ".unfinished", ".csv");
        try {
            try (Writer out = Files.newBufferedWriter(texts)) {
                for (List<List<String>> rows : Results.constructResults(
                        source, Session.getDefaultSession().withScale(scale()).withTable(source))) {
                    out.write(rows.get(0).stream()
                            .map(value -> Objects.toString(value, ""))
                            .collect(Collectors.joining("|", "", "\n")));
                }
            }
            String columns = table.columns().stream()
                    .map(column -> column.name() + ": " + DuckDb.literal(column.type()))
                    .collect(Collectors.joining(", "));
            execute(
                    duckDb,
                    "CREATE TABLE generated AS FROM read_csv(%s, columns = {%s}, delim = '|', quote = '', auto_detect = false)"
                            .formatted(DuckDb.literal(texts), columns));
        } finally {
            Files.delete(texts);
        }
    }
}
