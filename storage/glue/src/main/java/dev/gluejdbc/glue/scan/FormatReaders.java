package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.ScanSpec;
import dev.gluejdbc.formats.row.RowScan;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.Meter;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Hands each file to the reader of its format. */
final class FormatReaders implements AutoCloseable {
    private final ParquetPieces parquet;
    private final RowPieces rows;
    private final Meter meter;

    FormatReaders(TableFiles files, ScanRequest request, List<Condition> hints, QueryContext context) {
        ScanSpec spec = new ScanSpec(files.fields(), request, hints);
        parquet = new ParquetPieces(spec, files.fieldsRead(request).findAny().isPresent(), files.samples(), context);
        rows = new RowPieces(new RowScan(spec, request.usedParts()), RowPieces.PART_BYTES, context);
        meter = context.meter();
    }

    /** The pieces of the file that may hold wanted rows, in order. */
    CompletableFuture<List<Piece>> plan(DataFile file) {
        return Futures.map(
                file.format() instanceof FileFormat.Rows format
                        ? rows.plan(file, format)
                        : parquet.plan(file, (FileFormat.Parquet) file.format()),
                this::counted);
    }

    /** Whether a scan that does not stop early needs every byte of the file. */
    boolean readsWhole(DataFile file) {
        return file.format() instanceof FileFormat.Rows format
                ? rows.readsWhole(file, format)
                : parquet.readsWhole(file);
    }

    /** A file counts as read when a worker starts to decode it, or at once if nothing in it is wanted. */
    private List<Piece> counted(List<Piece> pieces) {
        if (pieces.isEmpty()) {
            meter.add(Cost.FILES_READ, 1);
            return pieces;
        }
        Piece first = pieces.get(0);
        List<Piece> counted = new ArrayList<>(pieces);
        counted.set(0, first.decodedBy(bytes -> {
            meter.add(Cost.FILES_READ, 1);
            return first.decoder().apply(bytes);
        }));
        return counted;
    }

    @Override
    public void close() {
        parquet.close();
        rows.close();
    }
}
