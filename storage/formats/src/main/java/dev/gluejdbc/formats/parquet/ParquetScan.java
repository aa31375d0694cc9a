package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.formats.BatchAssembler;
import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.ColumnMatching;
import dev.gluejdbc.formats.FileBinding;
import dev.gluejdbc.formats.ScanSpec;
import dev.gluejdbc.runtime.MemoryBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * One scan of any number of Parquet files, by any number of threads. The row groups being read borrow their buffers and
 * selectors from here, so that a small file pays for neither.
 */
public final class ParquetScan implements AutoCloseable {
    private final ScanSpec spec;
    private final ColumnMatching matching;
    private final Buffers buffers;
    private final Deque<Workspace> idle = new ArrayDeque<>();

    /** What one thread needs to read a row group. */
    final class Workspace {
        private final BatchAssembler assembler = new BatchAssembler(spec);
        private final Map<Integer, PageDecoder> decoders = new HashMap<>();

        BatchAssembler assembler() {
            return assembler;
        }

        PageDecoder decoder(int field) {
            return decoders.computeIfAbsent(field, absent -> new PageDecoder(buffers));
        }
    }

    public ParquetScan(ScanSpec spec, ColumnMatching matching, MemoryBudget memory) {
        this.spec = spec;
        this.matching = matching;
        buffers = new Buffers(memory.reservation("decoding Parquet pages"));
    }

    /**
     * The file's row groups, in order, except those whose statistics show that no row is wanted.
     *
     * @param constants by field index, values that hold for the whole file, such as partition keys
     */
    public List<RowGroupRead> plan(ParquetFooter footer, Map<Integer, Literal> constants) {
        FileBinding binding = new FileBinding(spec, footer.file(), footer.fields(), matching, constants);
        List<RowGroupRead> reads = new ArrayList<>();
        for (int rowGroup = 0; rowGroup < footer.rowGroups(); rowGroup++) {
            if (footer.rows(rowGroup) > 0) {
                plan(footer, rowGroup, binding).ifPresent(reads::add);
            }
        }
        return reads;
    }

    /** Frees the buffers. Close the sources first. */
    @Override
    public synchronized void close() {
        idle.clear();
        buffers.close();
    }

    /** The workspace last used is the likeliest to be in a processor's cache. */
    synchronized Workspace borrow() {
        return idle.isEmpty() ? new Workspace() : idle.pop();
    }

    synchronized void giveBack(Workspace workspace) {
        workspace.assembler.stop();
        idle.push(workspace);
    }

    private Optional<RowGroupRead> plan(ParquetFooter footer, int rowGroup, FileBinding binding) {
        Map<Integer, ChunkMetadata> parsed = new HashMap<>();
        IntFunction<ChunkMetadata> chunks =
                column -> parsed.computeIfAbsent(column, absent -> footer.chunk(rowGroup, column));
        return binding.mayMatch(column -> chunks.apply(column).statistics().range())
                ? Optional.of(new RowGroupRead(this, binding, footer.rows(rowGroup), chunks))
                : Optional.empty();
    }
}
