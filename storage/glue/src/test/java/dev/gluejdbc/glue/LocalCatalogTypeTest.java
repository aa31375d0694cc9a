package dev.gluejdbc.glue;

import static dev.gluejdbc.glue.testing.Statements.failureOf;
import static dev.gluejdbc.glue.testing.Statements.row;
import static dev.gluejdbc.glue.testing.TestLake.CODE;
import static dev.gluejdbc.glue.testing.TestLake.ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.glue.testing.Statements;
import dev.gluejdbc.glue.testing.TestLake;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalCatalogTypeTest {
    private static final List<Field> FIELDS = List.of(ID, CODE);

    private final Statements engine = new Statements();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aCatalogSurvivesMovingItsFolder() throws IOException {
        create(attach("before"), "t", List.of(row(1, "a")));

        Files.move(folder.resolve("before"), folder.resolve("after"));

        assertThat(engine.rows(table(attach("after"), "t"))).containsExactly("1|a");
    }

    @Test
    void partitionsThatDifferOnlyInCaseGetDirectoriesThatAnyDiskTellsApart() throws IOException {
        Catalog catalog = attach("lake");
        create(catalog, "t", List.of(row(1, "us"), row(2, "US")));
        TestLake.commit(table(catalog, "t").insert(engine.context()), FIELDS, List.of(row(3, "Us"), row(4, "US")));

        try (Stream<Path> directories = Files.list(folder.resolve("lake/data/default/t"))) {
            assertThat(directories.map(path -> path.getFileName().toString().toLowerCase(Locale.ROOT)))
                    .hasSize(3)
                    .doesNotHaveDuplicates();
        }
        assertThat(engine.rows(table(catalog, "t"))).containsExactly("2|US", "4|US", "3|Us", "1|us");
    }

    @Test
    void aNameCannotClimbOutOfTheFolder() throws IOException {
        Catalog catalog = attach("lake");
        create(catalog, "../../../out", List.of(row(1, "../../../../out")));

        try (Stream<Path> siblings = Files.list(folder)) {
            assertThat(siblings).containsExactly(folder.resolve("lake"));
        }
        assertThat(engine.rows(table(catalog, "../../../out"))).containsExactly("1|../../../../out");
    }

    @Test
    void concurrentInsertsThroughSeparateAttachmentsLoseNothing() {
        create(attach("lake"), "t", List.of());

        IntStream.range(0, 8)
                .mapToObj(id -> CompletableFuture.runAsync(
                        () -> TestLake.commit(
                                table(attach("lake"), "t").insert(engine.context()),
                                FIELDS,
                                List.of(row(id, "own" + id), row(id, "shared"))),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(engine.rows(table(attach("lake"), "t"))).hasSize(16).doesNotHaveDuplicates();
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        attach("lake");
        Files.writeString(folder.resolve("lake/catalog/format.version"), "2\n");

        assertThat(failureOf(() -> attach("lake"))).hasMessageContaining("format version 2");
    }

    @Test
    void aCorruptEntryIsNamed() throws IOException {
        Catalog catalog = attach("lake");
        create(catalog, "t", List.of(row(1, "a")));
        Files.writeString(folder.resolve("lake/catalog/default/t/partitions.jsonl"), "{\"Values\":[");

        assertThat(failureOf(() -> engine.rows(table(catalog, "t"))))
                .hasMessageContainingAll("partitions.jsonl", "corrupt");
    }

    @Test
    void aMissingDefaultSchemaIsRefusedAtOnce() {
        assertThat(failureOf(() -> new LocalCatalogType()
                        .attach("glue", folder.toString(), Map.of("default_schema", "nope"), engine.context())))
                .hasMessageContaining("nope");
    }

    private Catalog attach(String name) {
        return new LocalCatalogType().attach("glue", folder.resolve(name).toString(), Map.of(), engine.context());
    }

    private void create(Catalog catalog, String name, List<List<Object>> rows) {
        TestLake.commit(
                catalog.createTable(
                        TestLake.definition(name, FIELDS, List.of("code"), Map.of()), false, engine.context()),
                FIELDS,
                rows);
    }

    private Table table(Catalog catalog, String name) {
        return (Table) catalog.findRelation("default", name, engine.context()).orElseThrow();
    }
}
