package dev.gluejdbc.glue;

import static dev.gluejdbc.glue.testing.Statements.failureOf;
import static dev.gluejdbc.glue.testing.Statements.row;
import static dev.gluejdbc.glue.testing.TestLake.CODE;
import static dev.gluejdbc.glue.testing.TestLake.ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.glue.testing.Statements;
import dev.gluejdbc.glue.testing.TestLake;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Table;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Each count of renames that a process can have made between storing its journal and being killed. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aReaderFinishesTheCommitOfAKilledProcessEvenInAMovedFolder(int renamed) throws IOException {
        create(attach("before"), "t", List.of(row(1, "a"), row(2, "b")));
        Path home = folder.resolve("before");
        List<Path> files = new ArrayList<>(filesBelow(home.resolve("data")));
        files.add(home.resolve("catalog/default/t/table.json"));
        files.add(home.resolve("catalog/default/t/partitions.jsonl"));
        for (Path file : files.subList(renamed, files.size())) {
            Files.move(file, LocalStore.hiddenNameOf(file));
        }
        Files.writeString(
                home.resolve("catalog/.journal"),
                files.stream().map(file -> home.relativize(file).toString()).collect(Collectors.joining("\0")));
        Files.move(home, folder.resolve("after"));

        assertThat(engine.rows(table(attach("after"), "t"))).containsExactly("1|a", "2|b");
        assertThat(folder.resolve("after/catalog/.journal")).doesNotExist();
    }

    /** Every write to {@code /dev/full} fails as on a full disk. */
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(strings = {"default/t/partitions.jsonl", ".journal"})
    void aFullDiskFailsTheInsertAndLosesNothing(String file) throws IOException {
        Catalog catalog = attach("lake");
        create(catalog, "t", List.of(row(1, "a")));
        List<Path> before = filesBelow(folder.resolve("lake/data"));
        Files.createSymbolicLink(LocalStore.hiddenNameOf(folder.resolve("lake/catalog/" + file)), Path.of("/dev/full"));
        Runnable insert = () -> TestLake.commit(
                table(catalog, "t").insert(engine.context()), FIELDS, List.of(row(2, "a"), row(3, "b")));

        assertThat(failureOf(insert::run)).hasMessageContainingAll(folder.toString(), "No space left on device");
        assertThat(filesBelow(folder.resolve("lake/data"))).isEqualTo(before);
        assertThat(engine.rows(table(catalog, "t"))).containsExactly("1|a");

        insert.run();
        assertThat(engine.rows(table(catalog, "t"))).containsExactly("1|a", "2|a", "3|b");
    }

    @Test
    void aCancellationEndsTheWaitForTheLockWhichHoldsUpNoOtherCatalog() throws IOException {
        Catalog locked = attach("locked");
        QueryContext context = engine.context();
        try (FileChannel channel = FileChannel.open(folder.resolve("locked/catalog/.lock"), StandardOpenOption.WRITE)) {
            channel.lock();
            CompletableFuture<Void> waiting = CompletableFuture.runAsync(
                    () -> locked.createSchema("s", Map.of(), context), task -> new Thread(task).start());
            create(attach("other"), "t", List.of(row(1, "a")));
            assertThat(waiting).isNotDone();
            context.cancellation().cancel(new QueryException(SqlState.CANCELLED, "Stop."));
            assertThat(failureOf(() -> Futures.result(waiting)).state()).isEqualTo(SqlState.CANCELLED);
        }
    }

    @Test
    void aDropRemovesWhatAKilledDropHasLeft() throws IOException {
        Catalog catalog = attach("lake");
        create(catalog, "t", List.of());
        Path left = Files.createDirectories(folder.resolve("lake/catalog/.dropped-earlier/table"));
        catalog.drop(table(catalog, "t"), engine.context());
        assertThat(left.getParent()).doesNotExist();
    }

    private static List<Path> filesBelow(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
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
