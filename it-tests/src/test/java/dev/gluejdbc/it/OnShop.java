package dev.gluejdbc.it;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.services.glue.model.Column;

/** A lake for clients to look at. Its table {@code orders} has the ids 0 to 449, of which each of three days has 150. */
abstract class OnShop extends OnServers {
    static final List<String> DAYS = List.of("2024-02-28", "2024-02-29", "2024-03-01");
    static final int ORDERS_PER_DAY = 150;

    private static final List<Column> COLUMNS = List.of(
            Lake.column("id", "bigint"),
            Lake.column("customer", "string").copy(column -> column.comment("Who ordered")),
            Lake.column("quantity", "int"),
            Lake.column("total", "decimal(12,2)"),
            Lake.column("placed", "timestamp"),
            Lake.column("tags", "array<string>"),
            Lake.column("address", "struct<city:string,zip:int>"),
            Lake.column("notes", "map<string,string>"));

    @BeforeEach
    void createOrders() throws SQLException, IOException {
        for (int index = 0; index < DAYS.size(); index++) {
            put(folderOf(DAYS.get(index)) + "/data.parquet", parquet("""
                SELECT id, 'c' || id %% 3 AS customer, (1 + id %% 2)::INT AS quantity, (id / 4)::DECIMAL(12,2) AS total,
                       TIMESTAMP '%s 12:30:00' AS placed, ['new', 'gift'] AS tags, {city: 'Bern', zip: 3011} AS address,
                       MAP {'floor': '2'} AS notes
                FROM range(%d, %d) ids(id)
                """.formatted(
                            DAYS.get(index), index * ORDERS_PER_DAY, (index + 1) * ORDERS_PER_DAY)));
        }
        lake.createTable("orders", COLUMNS, List.of(Lake.column("day", "date")));
        Map<List<String>, String> partitions = DAYS.stream().collect(Collectors.toMap(List::of, OnShop::folderOf));
        lake.addPartitions("orders", partitions);
    }

    /** The days whose files have been fetched since the last call. */
    List<String> daysFetched() {
        return only("GetObject", s3.takeRequests()).stream()
                .map(HttpMessage::key)
                .map(key -> key.replaceFirst(".*day=([^/]*)/.*", "$1"))
                .distinct()
                .toList();
    }

    /** How many files a table has. */
    long filesOf(String table) {
        return lake.aws()
                .s3()
                .listObjectsV2(list -> list.bucket(LocalAws.BUCKET).prefix(lake.key(table + "/")))
                .keyCount();
    }

    private static String folderOf(String day) {
        return "orders/day=" + day;
    }
}
