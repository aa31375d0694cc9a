package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.gluejdbc.bench.DuckDb;
import dev.gluejdbc.compose.LocalAws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What we write, as the SDK finds it in Glue and on S3, and as DuckDB reads the files. */
class WritingIT extends OnServers {
    private Table table(String name) {
        return lake.aws()
                .glue()
                .getTable(get -> get.databaseName(lake.database()).name(name))
                .table();
    }

    private Map<List<String>, String> partitionLocations(String table) {
        return lake
                .aws()
                .glue()
                .getPartitions(get -> get.databaseName(lake.database()).tableName(table))
                .partitions()
                .stream()
                .collect(Collectors.toMap(
                        partition -> partition.values(),
                        partition -> partition.storageDescriptor().location().replaceFirst("/$", "")));
    }

    private List<String> keys(String location) {
        String prefix = location.replaceFirst("s3://[^/]+/", "").replaceFirst("/?$", "/");
        return lake
                .aws()
                .s3()
                .listObjectsV2Paginator(list -> list.bucket(LocalAws.BUCKET).prefix(prefix))
                .contents()
                .stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    /** Downloads the files below a location, and returns the SQL with which DuckDB reads them. */
    private String download(String location) throws IOException {
        Path copies = Files.createTempDirectory(folder, "download");
        for (String key : keys(location)) {
            lake.aws()
                    .s3()
                    .getObject(
                            get -> get.bucket(LocalAws.BUCKET).key(key),
                            copies.resolve(UUID.randomUUID().toString()));
        }
        return "read_parquet(" + DuckDb.literal(copies + "/*") + ")";
    }

    @Test
    void everyFlatTypeIsStoredAsOtherEnginesExpect() throws Exception {
        SampleRows.create(connection());
        SampleRows.create(duckDb);

        Table table = table("sample");
        assertThat(table.tableType()).isEqualTo("EXTERNAL_TABLE");
        assertThat(table.hasPartitionKeys())
                .as("Athena needs PartitionKeys, even if empty")
                .isTrue();
        assertThat(table.storageDescriptor().columns())
                .map(Column::name)
                .isEqualTo(SampleRows.COLUMNS.stream().map(Column::name).toList());
        assertThat(table.storageDescriptor().columns())
                .map(Column::type)
                .isEqualTo(SampleRows.COLUMNS.stream().map(Column::type).toList());
        assertThat(table.storageDescriptor().serdeInfo().serializationLibrary())
                .isEqualTo("org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe");
        assertThat(table.storageDescriptor().inputFormat())
                .isEqualTo("org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat");

        String files = download(lake.location("sample"));
        assertThat(Sql.rows(duckDb, SampleRows.asText(files))).isEqualTo(Sql.rows(duckDb, SampleRows.asText("sample")));
        assertThat(Sql.rows(duckDb, "DESCRIBE FROM " + files)).isEqualTo(Sql.rows(duckDb, "DESCRIBE sample"));
    }

    @Test
    void eachPartitionGetsOneFileWithoutItsKeyInAFolderNamedAsHiveNamesIt() throws Exception {
        execute(
                "CREATE TABLE t (id BIGINT, place VARCHAR) PARTITIONED BY (place)",
                "INSERT INTO t VALUES (1, 'plain'), (2, 'a/b=50%'), (3, NULL), (4, 'plain')");

        assertThat(table("t").partitionKeys()).map(Column::name).containsExactly("place");
        assertThat(table("t").storageDescriptor().columns()).map(Column::name).containsExactly("id");
        assertThat(partitionLocations("t"))
                .containsOnly(
                        entry(List.of("plain"), lake.location("t/place=plain")),
                        entry(List.of("a/b=50%"), lake.location("t/place=a%2Fb%3D50%25")),
                        entry(
                                List.of("__HIVE_DEFAULT_PARTITION__"),
                                lake.location("t/place=__HIVE_DEFAULT_PARTITION__")));
        assertThat(keys(lake.location("t"))).hasSize(3);
        assertThat(Sql.rows(duckDb, "FROM " + download(lake.location("t/place=plain"))))
                .containsExactlyInAnyOrder("1", "4");
    }

    @Test
    void morePartitionsThanOneGlueCallTakesAreAllRegistered() throws Exception {
        execute("CREATE TABLE t PARTITIONED BY (day) AS SELECT i AS id, i % 150 AS day FROM range(3000) numbers(i)");

        assertThat(only("BatchCreatePartition", glue.takeRequests()))
                .isNotEmpty()
                .allMatch(request ->
                        PagedGlue.json(request).path("PartitionInputList").size() <= 100);
        assertThat(partitionLocations("t")).hasSize(150);
        assertThat(keys(lake.location("t"))).hasSize(150);
        assertThat(Sql.rows(duckDb, "SELECT count(DISTINCT id) FROM " + download(lake.location("t"))))
                .containsExactly("3000");
    }

    @Test
    void rowsOfAnExistingPartitionGoToItsRegisteredLocation() throws Exception {
        lake.createTable("t", ID, DAY);
        lake.addPartitions("t", Map.of(List.of("1"), "t/2024/01"));
        putIds("t/2024/01/theirs.parquet", 10);

        execute("INSERT INTO t VALUES (11, 1), (20, 2)");

        assertThat(partitionLocations("t"))
                .containsOnly(
                        entry(List.of("1"), lake.location("t/2024/01")), entry(List.of("2"), lake.location("t/day=2")));
        assertThat(Sql.rows(duckDb, "FROM " + download(lake.location("t/2024/01"))))
                .containsExactlyInAnyOrder("10", "11");
    }

    @Test
    void aFileLargerThanOneUploadPartArrivesWhole() throws Exception {
        String query = "SELECT i AS id, md5(i::VARCHAR) AS digest FROM range(1000000) numbers(i)";
        execute("CREATE TABLE t AS " + query);

        assertThat(s3.takeRequests())
                .anyMatch(request -> request.parameter("partNumber").equals(Optional.of("2")));
        String summary = "SELECT count(*), sum(hash(id, digest)) FROM ";
        assertThat(Sql.rows(duckDb, summary + download(lake.location("t"))))
                .isEqualTo(Sql.rows(duckDb, summary + "(" + query + ")"));
    }

    @Test
    void aFailedWriteLeavesNoFileAndNoTable() throws Exception {
        String failing =
                "SELECT CASE WHEN i < 299999 THEN i::VARCHAR ELSE 'bad' END::BIGINT AS id, i % 3 AS day FROM range(300000) numbers(i)";
        lake.createTable("old", ID, DAY);

        assertThatThrownBy(() -> execute("INSERT INTO old " + failing)).hasMessageContaining("bad");
        assertThatThrownBy(() -> execute("CREATE TABLE fresh AS " + failing)).hasMessageContaining("bad");

        assertThat(keys(lake.location(""))).isEmpty();
        assertThat(partitionLocations("old")).isEmpty();
        assertThatThrownBy(() -> table("fresh")).isInstanceOf(EntityNotFoundException.class);
    }

    @Test
    void dropKeepsTheFilesAndANewTableOfThatNameDoesNotSeeThem() throws Exception {
        execute("CREATE TABLE t AS SELECT 1 AS id", "DROP TABLE t");
        assertThatThrownBy(() -> table("t")).isInstanceOf(EntityNotFoundException.class);

        execute("CREATE TABLE t AS SELECT 2 AS id");
        assertThat(Sql.rows(duckDb, "FROM " + download(lake.location("t")))).containsExactly("1");
        assertThat(Sql.rows(
                        duckDb,
                        "FROM " + download(table("t").storageDescriptor().location())))
                .containsExactly("2");
    }

    @Test
    void aSchemaIsAGlueDatabaseBelowTheDefaultLocation() throws Exception {
        String schema = lake.database() + "_new";
        try (Connection connection = DriverJar.connect(url() + "&default_location=" + lake.location("warehouse"))) {
            Sql.execute(connection, "CREATE SCHEMA " + schema, "CREATE TABLE " + schema + ".t AS SELECT 1 AS id");
            assertThat(lake.aws()
                            .glue()
                            .getDatabase(get -> get.name(schema))
                            .database()
                            .locationUri())
                    .isEqualTo(lake.location("warehouse/" + schema));
            assertThat(keys(lake.location("warehouse/" + schema + "/t"))).hasSize(1);

            assertThatThrownBy(() -> Sql.execute(connection, "DROP SCHEMA " + schema))
                    .hasMessageContaining("CASCADE");
            Sql.execute(connection, "DROP SCHEMA " + schema + " CASCADE");
        }
        assertThatThrownBy(() -> lake.aws().glue().getDatabase(get -> get.name(schema)))
                .isInstanceOf(EntityNotFoundException.class);
    }
}
