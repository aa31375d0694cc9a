package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.kept.Spiller;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.ChunkWriter;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoreReader;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One worker's candidates for the first rows of an order. It collects rows until it has twice what is wanted, sorts
 * them and keeps the better half. The last row kept then beats nearly all later rows at their first key.
 *
 * <p>Each row is stored with the place of its split in the table, which settles ties between workers.
 */
final class TopRows implements PooledSink.State {
    private final List<Column> stored;
    private final List<SortKey> keys;
    private final int wanted;
    private final Spiller overflow;
    private final Cutoff cutoff;
    private final SplitOrder splitOrder;
    private final List<Type> types;
    private final ColumnPicker keyPicker;
    private final ColumnPicker rowPicker;
    private final LongVector splitNumbers = new LongVector();
    private final int[] selected = new int[Batch.MAX_ROWS];
    private final Workspace space;
    private Reservation reservation;
    private ChunkWriter writer;
    private int size;
    /** The keys of the rows that were kept last time; empty until some were. */
    private List<OrderedColumn> keptKeys = List.of();

    /** The address of the last of those rows, and the place of its split. */
    private int last;

    private long lastPlace;
    private boolean hasSpilled;

    TopRows(
            List<Column> stored,
            List<SortKey> keys,
            int wanted,
            List<Column> layout,
            Workspace space,
            Spiller overflow,
            Cutoff cutoff,
            SplitOrder splitOrder) {
        this.splitOrder = splitOrder;
        this.stored = stored;
        this.cutoff = cutoff;
        this.keys = keys;
        this.wanted = wanted;
        this.space = space;
        this.overflow = overflow;
        types = Stream.concat(Layouts.types(stored).stream(), Stream.of(SimpleType.BIGINT))
                .toList();
        keyPicker = new ColumnPicker(keys.stream().map(SortKey::column).toList(), layout);
        rowPicker = new ColumnPicker(stored, layout);
        reservation = space.reservation();
        writer = new ChunkWriter(types, reservation);
    }

    @Override
    public void add(Batch batch, int split) {
        FlatVector[] rowKeys = keyPicker.pick(batch);
        int place = splitOrder.placeOf(split);
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (keptKeys.isEmpty() || beatsLast(rowKeys, row, place)) {
                selected[count++] = row;
            }
        }
        if (count == 0) {
            return;
        }
        splitNumbers.reset(count);
        Arrays.fill(splitNumbers.values(), 0, count, place);
        FlatVector[] columns = Arrays.copyOf(rowPicker.pick(batch, selected, count), types.size());
        columns[stored.size()] = splitNumbers;
        writer.append(columns, count);
        size += count;
        if (size >= (keptKeys.isEmpty() ? wanted : 2L * wanted)) {
            discardWorst();
        }
        if (!space.hasRoomFor(0)) {
            spill();
        }
    }

    /** Sets the candidates aside, and starts afresh. */
    void spill() {
        Sink.Intake lane = overflow.open();
        writer.chunks().forEach(chunk -> lane.add(chunk.asBatch()));
        lane.finish();
        reservation.close();
        writer = new ChunkWriter(types, reservation);
        size = 0;
        keptKeys = List.of();
        hasSpilled = true;
    }

    boolean hasSpilled() {
        return hasSpilled;
    }

    /** A tie wins only from a split that comes earlier in the table. */
    private boolean beatsLast(FlatVector[] rowKeys, int row, int place) {
        int order = OrderedColumn.compare(keptKeys, rowKeys, row, last);
        return order < 0 || (order == 0 && place < lastPlace);
    }

    private void discardWorst() {
        Reservation old = reservation;
        Iterator<Batch> best = best(List.of(this), 0, types.size());
        reservation = space.reservation();
        writer = new ChunkWriter(types, reservation);
        Gatherer[] gatherers = Gatherer.of(types);
        FlatVector[] columns = new FlatVector[types.size()];
        best.forEachRemaining(batch -> {
            Arrays.setAll(columns, index -> gatherers[index].flatten(batch.column(index), batch.size()));
            writer.append(columns, batch.size());
        });
        old.close();
        size = wanted;
        RowStore kept = new RowStore(types, List.copyOf(writer.chunks()));
        keptKeys = OrderedColumn.of(keys, stored, kept);
        // The writer fills each chunk before the next, so positions are addresses.
        last = wanted - 1;
        int offset = RowStore.offsetOf(last);
        lastPlace = ((LongVector) kept.column(stored.size()).vectorAt(last)).values()[offset];
        cutoff.tighten(keptKeys.get(0).values().vectorAt(last), offset);
    }

    /** The first {@code width} columns of the best rows of several workers, in order and less the first {@code offset}. */
    Iterator<Batch> best(List<TopRows> workers, int offset, int width) {
        RowStore store = new RowStore(
                types,
                workers.stream()
                        .flatMap(worker -> worker.writer.chunks().stream())
                        .toList());
        List<OrderedColumn> order = new ArrayList<>(OrderedColumn.of(keys, stored, store));
        order.add(new OrderedColumn(store.column(stored.size()), false, false));
        int[] addresses = store.addresses();
        AddressSorter.sort(addresses, order);
        return new StoreReader(store, IntStream.range(0, width).toArray())
                .batches(addresses, offset, Math.min(wanted, addresses.length), store.batchRows());
    }
}
