package dev.gluejdbc.formats;

import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.ScanRequest;
import java.util.List;
import java.util.stream.Stream;

/** What one scan wants of each of its files. */
public final class ScanSpec {
    private final List<Field> fields;
    private final ScanRequest request;
    private final List<Condition> hints;
    private final int[] needed;

    /**
     * Describes a scan.
     *
     * @param fields all the table's fields, to which the request and the hints refer
     * @param hints conditions that may be applied or not, whichever is quicker
     */
    public ScanSpec(List<Field> fields, ScanRequest request, List<Condition> hints) {
        this.fields = List.copyOf(fields);
        this.request = request;
        this.hints = List.copyOf(hints);
        Stream<Integer> tested = Stream.concat(request.conditions().stream(), hints.stream())
                .flatMap(condition -> condition.columns().stream());
        needed = Stream.concat(request.columns().stream(), tested)
                .mapToInt(Integer::intValue)
                .distinct()
                .toArray();
    }

    public List<Field> fields() {
        return fields;
    }

    List<Integer> columns() {
        return request.columns();
    }

    List<Condition> conditions() {
        return request.conditions();
    }

    List<Condition> hints() {
        return hints;
    }

    /** The fields that are returned or tested. */
    int[] needed() {
        return needed;
    }
}
