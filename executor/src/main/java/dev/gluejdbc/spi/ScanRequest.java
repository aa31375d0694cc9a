package dev.gluejdbc.spi;

import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a query wants of a table.
 *
 * @param columns the indexes of the fields to return, in order; possibly none
 * @param conditions what every row must satisfy; they may read other fields than those returned
 * @param limit a hint that the query stops after this many rows that satisfy the conditions
 * @param usedParts by field index, the field's type cut down to the struct members that the query and the conditions
 *     read, at least one of each struct; absent if they read all. It is a hint. Vectors keep the full type, in which the
 *     other members may be NULL, but whether a struct itself is NULL must stay right.
 * @param extremesOnly fields of which the query wants only the least and the greatest value, among the rows that agree in
 *     all the other fields. It is a hint. Such rows may have any values instead of their own, if those two stay the same.
 */
public record ScanRequest(
        List<Integer> columns,
        List<Condition> conditions,
        OptionalLong limit,
        Map<Integer, Type> usedParts,
        Set<Integer> extremesOnly) {
    public ScanRequest(
            List<Integer> columns, List<Condition> conditions, OptionalLong limit, Map<Integer, Type> usedParts) {
        this(columns, conditions, limit, usedParts, Set.of());
    }

    public ScanRequest(List<Integer> columns, List<Condition> conditions, OptionalLong limit) {
        this(columns, conditions, limit, Map.of());
    }

    public ScanRequest withExtremesOnly(Set<Integer> fields) {
        return new ScanRequest(columns, conditions, limit, usedParts, fields);
    }
}
