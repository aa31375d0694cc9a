package dev.gluejdbc.glue.delta;

import dev.gluejdbc.glue.scan.FileFormat;
import dev.gluejdbc.spi.Field;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of one version.
 *
 * @param physicalNames by field index, what partition values and statistics call the fields
 * @param keyFields the indexes of the partition columns, in the order of the partitioning
 * @param format finds the fields in the data files
 */
record DeltaSchema(
        List<Field> fields, List<String> physicalNames, List<Integer> keyFields, FileFormat format, long heapBytes) {
    /** Whether the field is one whose statistics are used. Writers differ in what they count as NULL in a nested one. */
    boolean hasStatistics(int field) {
        return field < fields.size() && fields.get(field).type().isScalar() && !keyFields.contains(field);
    }

    List<String> namesWithStatistics() {
        return IntStream.range(0, fields.size())
                .filter(this::hasStatistics)
                .mapToObj(physicalNames::get)
                .toList();
    }
}
