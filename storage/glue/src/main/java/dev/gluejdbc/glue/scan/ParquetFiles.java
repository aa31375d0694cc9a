package dev.gluejdbc.glue.scan;

import dev.gluejdbc.formats.ColumnMatching;
import dev.gluejdbc.formats.parquet.ParquetFooter;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.vector.Batch;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * How one table's Parquet files are read in one statement.
 *
 * @param constantFields the indexes of the fields that come with each {@link DataFile}, not from inside it
 * @param check may refuse a file once its footer is known
 */
public record ParquetFiles(
        List<Field> fields,
        Set<Integer> constantFields,
        ColumnMatching matching,
        BiConsumer<DataFile, ParquetFooter> check,
        Samples samples) {
    /** The indexes of the fields that the request needs from inside the files. */
    public static Stream<Integer> fieldsRead(ScanRequest request, Set<Integer> constantFields) {
        return Stream.concat(
                        request.columns().stream(),
                        request.conditions().stream().flatMap(condition -> condition.columns().stream()))
                .filter(field -> !constantFields.contains(field));
    }

    /** Starts to read the files, which it then owns. */
    public Source<Source<Batch>> read(
            Source<DataFile> files, ScanRequest request, List<Condition> hints, QueryContext context) {
        return new SplitStream(
                files,
                new ParquetReader(this, request, hints, context),
                request.limit().isPresent(),
                context);
    }
}
