package dev.gluejdbc.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.QualifiedName;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.spi.TableDefinition;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MemoryCatalogTest {
    private static final List<Field> FIELDS =
            List.of(new Field("id", SimpleType.BIGINT, false, Optional.empty()), new Field("note", SimpleType.VARCHAR));
    private static final ScanRequest EVERYTHING = new ScanRequest(List.of(0, 1), List.of(), OptionalLong.empty());

    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final MemoryBudget budget = runtime.memory().child();
    private final QueryContext context =
            new QueryContext(runtime, Settings.DEFAULTS, budget.child(), new Cancellation(), Instant.EPOCH);
    private final MemoryCatalog catalog = new MemoryCatalog("memory", budget);

    @AfterEach
    void release() {
        budget.close();
        runtime.release();
    }

    @Test
    void keepsRowsInOrderWhateverTheSizesOfTheInserts() {
        Table table = create();
        Random random = new Random(1);
        int rows = 0;
        for (int insert = 0; insert < 400; insert++) {
            int count = 1 + random.nextInt(insert % 5 == 0 ? Batch.MAX_ROWS : 20);
            insert(table, numbers(rows, count));
            rows += count;
        }
        List<Long> ids = new ArrayList<>();
        for (Batch batch : batches(table.scan(EVERYTHING, context))) {
            for (int row = 0; row < batch.size(); row++) {
                long id = (Long) batch.column(0).get(row);
                assertThat(batch.column(1).get(row)).isEqualTo(note(id));
                ids.add(id);
            }
        }
        assertThat(ids).isEqualTo(LongStream.range(0, rows).boxed().toList());
        assertThat(drain(table.scan(EVERYTHING, context).splits(List.of()))).hasSizeGreaterThan(1);
    }

    @Test
    void scansATableThatWasFilledRowByRowInFewBatches() {
        Table table = create();
        for (int row = 0; row < 3000; row++) {
            insert(table, numbers(row, 1));
        }
        assertThat(batches(table.scan(EVERYTHING, context))).hasSizeLessThan(15);
    }

    @Test
    void showsAScanOnlyTheRowsCommittedBeforeIt() {
        Table table = create();
        insert(table, numbers(0, 3));
        Scan scan = table.scan(EVERYTHING, context);
        insert(table, numbers(3, 3));
        catalog.drop(table, context);
        assertThat(batches(scan)).extracting(Batch::size).containsExactly(3);
    }

    @Test
    void leavesNeitherRowsNorMemoryAfterAnAbort() {
        Table table = create();
        TableWriter writer = table.insert(context);
        writer.write(numbers(0, 100));
        Batch missingId = new Batch(
                1,
                DictionaryVector.constant(SimpleType.BIGINT, null),
                DictionaryVector.constant(SimpleType.VARCHAR, null));
        assertThatThrownBy(() -> writer.write(missingId)).hasMessageContaining("\"id\" of memory.main.t is NOT NULL");
        writer.abort();
        assertThat(batches(table.scan(EVERYTHING, context))).isEmpty();
        assertThat(budget.used()).isZero();
    }

    @Test
    void countsRowsAgainstTheBudgetUntilTheyAreDropped() {
        Table table = create();
        insert(table, numbers(0, 1000));
        insert(table, numbers(0, 1000));
        assertThat(budget.used()).isGreaterThan(2000 * Long.BYTES);
        budget.setLimit(budget.used());
        assertThatThrownBy(() -> insert(table, numbers(0, 1))).hasMessageContaining("Out of memory: a table in memory");
        catalog.drop(table, context);
        assertThat(budget.used()).isZero();
    }

    @Test
    void refusesToCommitIntoATableThatWasDropped() {
        Table table = create();
        TableWriter writer = table.insert(context);
        writer.write(numbers(0, 10));
        catalog.drop(table, context);
        assertThatThrownBy(writer::commit).hasMessageContaining("was dropped");
        writer.abort();
        assertThat(budget.used()).isZero();
    }

    @Test
    void estimatesRowsAndBounds() {
        Table table = create();
        insert(table, numbers(5000, 2000));
        insert(table, numbers(-7, 2000));
        Estimate estimate = table.scan(EVERYTHING, context).estimate(false).join();
        assertThat(estimate.rows()).isEqualTo(4000);
        assertThat(estimate.columns().get(0).range()).isEqualTo(new ValueRange(-7L, 6999L, false, true));
    }

    private Table create() {
        QualifiedName name = new QualifiedName("memory", "MAIN", "t");
        catalog.createTable(new TableDefinition(name, FIELDS, List.of(), Map.of(), false), false, context)
                .commit();
        return (Table) catalog.findRelation("main", "T", context).orElseThrow();
    }

    private void insert(Table table, Batch batch) {
        TableWriter writer = table.insert(context);
        writer.write(batch);
        writer.commit();
    }

    private static Batch numbers(long first, int count) {
        List<Long> ids = LongStream.range(first, first + count).boxed().toList();
        return new Batch(
                count,
                FlatVector.of(SimpleType.BIGINT, ids),
                FlatVector.of(
                        SimpleType.VARCHAR,
                        ids.stream().map(MemoryCatalogTest::note).toList()));
    }

    private static Bytes note(long id) {
        return id % 7 == 0 ? null : Bytes.of("row " + id);
    }

    private static List<Batch> batches(Scan scan) {
        return drain(scan.splits(List.of())).stream()
                .flatMap(split -> drain(split).stream())
                .toList();
    }

    private static <T> List<T> drain(Source<T> source) {
        List<T> items = new ArrayList<>();
        while (source.poll() instanceof Poll.Ready<T> ready) {
            items.add(ready.item());
        }
        return items;
    }
}
