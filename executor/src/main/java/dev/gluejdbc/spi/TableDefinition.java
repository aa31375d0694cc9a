package dev.gluejdbc.spi;

import java.util.List;
import java.util.Map;

/**
 * What CREATE TABLE asks for. A catalog refuses what it cannot honour.
 *
 * @param fields in the order in which the writer is given the columns, whatever order the catalog stores
 * @param options the WITH clause, keyed as written
 * @param fromQuery whether the table is to hold a query's rows, and so no others
 */
public record TableDefinition(
        QualifiedName name,
        List<Field> fields,
        List<String> partitionedBy,
        Map<String, String> options,
        boolean fromQuery) {}
