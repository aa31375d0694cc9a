package dev.gluejdbc.spi;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a query wants of a table.
 *
 * @param columns the indexes of the fields to return, in order; possibly none
 * @param conditions what every row must satisfy; they may read other fields than those returned
 * @param limit a hint that the query stops after this many rows that satisfy the conditions
 */
public record ScanRequest(List<Integer> columns, List<Condition> conditions, OptionalLong limit) {}
