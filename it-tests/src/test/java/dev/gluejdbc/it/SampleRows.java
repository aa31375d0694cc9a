package dev.gluejdbc.it;

import dev.gluejdbc.compose.Lake;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Column;

/** A table {@code sample} with every flat type that Glue has, made by the same SQL on us and on DuckDB. */
final class SampleRows {
    private record Definition(String name, String hiveType, String expression) {}

    private static final List<Definition> DEFINITIONS = List.of(
            new Definition("flag", "boolean", "i % 3 = 0"),
            new Definition("tiny", "tinyint", "(i % 256 - 128)::TINYINT"),
            new Definition("small", "smallint", "(i * 13 % 65536 - 32768)::SMALLINT"),
            new Definition("medium", "int", "(2147483647 - i * 800000)::INTEGER"),
            new Definition("large", "bigint", "-9223372036854775807 + i * 1000000000000007"),
            new Definition("single", "float", "(i / 8)::FLOAT"),
            new Definition("wide", "double", "i / 7 - 100"),
            new Definition("price", "decimal(9,2)", "(i * 1.25 - 999)::DECIMAL(9, 2)"),
            new Definition("total", "decimal(18,4)", "(i * 1000003.0625)::DECIMAL(18, 4)"),
            new Definition(
                    "huge",
                    "decimal(38,6)",
                    "((i - 2500)::DECIMAL(10, 0) * 12345678901234567890.123456)::DECIMAL(38, 6)"),
            new Definition("label", "string", "repeat('é', i % 5)"),
            new Definition("text", "string", "'row ' || i"),
            new Definition("bytes", "binary", "('\\x00\\xFF' || i)::BLOB"),
            new Definition("born", "date", "DATE '1500-01-01' + (i * 50)::INTEGER"),
            new Definition("seen", "timestamp", "TIMESTAMP '1969-12-01 00:00:00.123456' + i * INTERVAL 1 HOUR"));

    static final List<Column> COLUMNS = Stream.concat(
                    Stream.of(Lake.column("id", "bigint")),
                    DEFINITIONS.stream().map(column -> Lake.column(column.name(), column.hiveType())))
            .toList();

    private SampleRows() {}

    static void create(Connection connection) throws SQLException {
        // Each column has its NULLs in other rows.
        String columns = IntStream.range(0, DEFINITIONS.size())
                .mapToObj(index -> "CASE WHEN i %% 17 <> %d THEN %s END AS %s"
                        .formatted(
                                index,
                                DEFINITIONS.get(index).expression(),
                                DEFINITIONS.get(index).name()))
                .collect(Collectors.joining(", "));
        Sql.execute(connection, "CREATE TABLE sample AS SELECT i AS id, " + columns + " FROM range(5000) numbers(i)");
    }

    /** A query for all rows with every cell as text, so that the two drivers' conversions do not matter. */
    static String asText(String table) {
        return DEFINITIONS.stream()
                .map(column -> column.name() + "::VARCHAR")
                .collect(Collectors.joining(", ", "SELECT id, ", " FROM " + table + " ORDER BY id"));
    }
}
