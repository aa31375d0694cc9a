package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.Lake;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files and values make up a table. The SDK registers the tables and DuckDB writes their files. */
class ReadingIT extends OnServers {
    /** Listing the table's root and listing each partition must find the same files. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "listing threshold {0}")
    @ValueSource(ints = {1, 1000})
    @interface WithEitherListing {}

    private void setThreshold(int threshold) throws SQLException {
        execute("SET hive_partition_listing_threshold = " + threshold);
    }

    @Test
    void filesAtAnyDepthAreReadWhateverTheirNames() throws Exception {
        lake.createTable("t", ID, List.of());
        putIds("t/a.parquet", 1);
        putIds("t/x/y/no-extension", 2);
        putIds("t/50% + é=x/a b.parquet", 3);
        putIds("t2/neighbour.parquet", 4);
        assertThat(rows("SELECT id FROM t")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void hiddenFilesAndFoldersAreSkippedOnlyBelowTheLocation() throws Exception {
        lake.createTable("t", ID, List.of(), lake.location("_zone/t"));
        putIds("_zone/t/data.parquet", 1);
        putIds("_zone/t/_hidden.parquet", 2);
        putIds("_zone/t/.hidden.parquet", 3);
        putIds("_zone/t/_temporary/0/data.parquet", 4);
        putIds("_zone/t/x/.staging/data.parquet", 5);
        put("_zone/t/_SUCCESS", new byte[0]);
        put("_zone/t/x_$folder$", new byte[0]);
        assertThat(rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void aTableWithoutFilesOrPartitionsIsEmpty() throws Exception {
        lake.createTable("plain", ID, List.of());
        lake.createTable("unregistered", ID, DAY);
        putIds("unregistered/day=1/data.parquet", 1);
        lake.createTable("unwritten", ID, DAY);
        lake.addPartitions("unwritten", Map.of(List.of("1"), "unwritten/day=1"));
        for (String table : List.of("plain", "unregistered", "unwritten")) {
            assertThat(rows("SELECT count(*), max(id) FROM " + table)).as(table).containsExactly("0|NULL");
        }
    }

    @WithEitherListing
    void partitionValuesComeFromGlueAndLocationsMayBeAnywhere(int threshold) throws Exception {
        lake.createTable("t", ID, DAY);
        lake.addPartitions(
                "t", Map.of(List.of("1"), "t/day=99", List.of("2"), "t/2024/01/", List.of("3"), "imports/march"));
        putIds("t/day=99/data.parquet", 10);
        putIds("t/2024/01/deep/data.parquet", 20);
        putIds("imports/march/data.parquet", 30);
        putIds("t/day=999/unregistered.parquet", 40);
        putIds("t/loose.parquet", 50);
        setThreshold(threshold);
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("10|1", "20|2", "30|3");
    }

    @WithEitherListing
    void aFileBelongsToTheDeepestPartitionEvenIfTheFilterDropsThatOne(int threshold) throws Exception {
        lake.createTable("t", ID, DAY);
        lake.addPartitions("t", Map.of(List.of("1"), "t/outer", List.of("2"), "t/outer/inner"));
        putIds("t/outer/data.parquet", 10);
        putIds("t/outer/inner2/data.parquet", 11);
        putIds("t/outer/inner/data.parquet", 20);
        setThreshold(threshold);
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("10|1", "11|1", "20|2");
        assertThat(rows("SELECT * FROM t WHERE day = 1")).containsExactlyInAnyOrder("10|1", "11|1");
        assertThat(rows("SELECT * FROM t WHERE day = 2")).containsExactly("20|2");
    }

    @WithEitherListing
    void partitionKeysAreTypedAndComeLastInTheirOwnOrder(int threshold) throws Exception {
        lake.createTable(
                "t",
                ID,
                List.of(Lake.column("shipped", "date"), Lake.column("bay", "int"), Lake.column("code", "string")));
        lake.addPartitions(
                "t", Map.of(List.of("2024-02-28", "9", "007"), "t/a", List.of("2024-02-29", "10", "it's"), "t/b"));
        putIds("t/a/data.parquet", 1);
        putIds("t/b/data.parquet", 2);
        setThreshold(threshold);
        assertThat(rows("SELECT *, shipped + 1 FROM t ORDER BY bay"))
                .containsExactly("1|2024-02-28|9|007|2024-02-29", "2|2024-02-29|10|it's|2024-03-01");
        assertThat(rows("SELECT id FROM t WHERE bay > 9")).containsExactly("2");
        assertThat(rows("SELECT id FROM t WHERE code = 'it''s'")).containsExactly("2");
        assertThat(rows("SELECT id FROM t WHERE shipped < '2024-02-29'")).containsExactly("1");
    }

    @Test
    void hivesDefaultPartitionIsNull() throws Exception {
        lake.createTable("t", ID, DAY);
        lake.addPartitions("t", Map.of(List.of("1"), "t/a", List.of("__HIVE_DEFAULT_PARTITION__"), "t/b"));
        putIds("t/a/data.parquet", 10);
        putIds("t/b/data.parquet", 20);
        assertThat(rows("SELECT * FROM t WHERE day IS NULL")).containsExactly("20|NULL");
        assertThat(rows("SELECT * FROM t WHERE day >= 1")).containsExactly("10|1");
        assertThat(rows("SELECT * FROM t WHERE day = 1 OR day IS NULL")).containsExactlyInAnyOrder("10|1", "20|NULL");
    }

    @Test
    void theSchemaIsGluesAndFileColumnsMatchByName() throws Exception {
        lake.createTable(
                "t",
                List.of(
                        Lake.column("id", "bigint"),
                        Lake.column("price", "decimal(9,2)"),
                        Lake.column("note", "string")),
                DAY);
        lake.addPartitions("t", Map.of(List.of("1"), "t/day=1"));
        put("t/day=1/old.parquet", parquet("SELECT 1::INTEGER AS id, 2.5 AS price, 'x' AS dropped"));
        put("t/day=1/new.parquet", parquet("SELECT 77 AS day, 5 AS note, 3 AS \"Price\", 2::BIGINT AS \"ID\""));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|2.50|NULL|1", "2|3.00|5|1");
        assertThat(rows("SELECT id FROM t WHERE note IS NULL")).containsExactly("1");
        assertThat(rows("SELECT id FROM t WHERE price > 2.5")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd"})
    void everyFlatTypeReadsAsItDoesInDuckDb(String codec) throws Exception {
        SampleRows.create(duckDb);
        lake.createTable("sample", SampleRows.COLUMNS, List.of());
        put("sample/data.parquet", parquet("FROM sample", "COMPRESSION " + codec, "ROW_GROUP_SIZE 2048"));
        assertThat(rows(SampleRows.asText("sample"))).isEqualTo(Sql.rows(duckDb, SampleRows.asText("sample")));
    }

    @Test
    void readParquetTakesAKeyOrAGlobOnS3() throws Exception {
        putIds("files/a/1.parquet", 1);
        putIds("files/b/2.parquet", 2);
        putIds("files/b/deep/3.parquet", 3);
        put("files/b/notes.txt", "not Parquet".getBytes(UTF_8));
        String query = "SELECT id FROM read_parquet('" + lake.location("files") + "/%s')";
        assertThat(rows(query.formatted("a/1.parquet"))).containsExactly("1");
        assertThat(rows(query.formatted("*/*.parquet"))).containsExactly("1", "2");
        assertThat(rows(query.formatted("**/*.parquet"))).containsExactly("1", "2", "3");
    }

    @Test
    void aRemoteTableCannotPointAtALocalFile() throws Exception {
        Files.write(
                Files.createDirectory(folder.resolve("private")).resolve("data.parquet"), parquet("SELECT 1 AS id"));
        lake.createTable("by_path", ID, List.of(), folder.resolve("private").toString());
        lake.createTable(
                "by_url", ID, List.of(), folder.resolve("private").toUri().toString());
        for (String table : List.of("by_path", "by_url")) {
            assertThatThrownBy(() -> rows("SELECT * FROM " + table))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("private");
        }
    }

    @Test
    void aRemoteViewCannotReadALocalFile() throws Exception {
        Path local = Files.createDirectory(folder.resolve("private"));
        Files.write(local.resolve("private.parquet"), parquet("SELECT 1 AS id"));
        List<String> sources = List.of(
                "'%s/private.parquet'",
                "read_parquet('%s')", "read_blob('%s/*')", "glob('%s/*')", "hive_scan('%s', schema := {id: 'INT'})");

        for (String source : sources) {
            String view = "view" + sources.indexOf(source);
            String query = "SELECT count(*) AS id FROM " + source.formatted(local);
            lake.aws()
                    .glue()
                    .createTable(create -> create.databaseName(lake.database())
                            .tableInput(input -> input.name(view)
                                    .tableType("VIRTUAL_VIEW")
                                    .parameters(Map.of("duckdb_view", "true"))
                                    .viewOriginalText(query)
                                    .storageDescriptor(storage -> storage.columns(ID))));

            assertThat(rows(query)).containsExactly("1");
            assertThatThrownBy(() -> rows("SELECT * FROM " + view))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining(view);
        }
    }

    /** As in DuckDB and Trino, the footer's precision is not enforced. */
    @Test
    void aDecimalWithMoreDigitsThanItsPrecisionIsReadAsItIs() throws Exception {
        String bytes = new String(
                parquet("SELECT unnest([1234567.89, -1.5])::DECIMAL(9, 2) AS d"), StandardCharsets.ISO_8859_1);
        // In Thrift's compact form: a scale of 2, and then a precision of 9 that becomes 5.
        Path file = Files.writeString(
                folder.resolve("long.parquet"),
                bytes.replace("\u0015\u0004\u0015\u0012", "\u0015\u0004\u0015\n"),
                StandardCharsets.ISO_8859_1);
        String query =
                "SELECT typeof(d), d::VARCHAR, d::DOUBLE, d > 999.99, sum(d) OVER ()::VARCHAR FROM '%s' WHERE d > 0"
                        .formatted(file);

        assertThat(rows(query))
                .isEqualTo(Sql.rows(duckDb, query))
                .singleElement()
                .asString()
                .startsWith("DECIMAL(5,2)|1234567.89");
    }
}
