package dev.gluejdbc.spi;

import java.util.List;

/**
 * A stored query, bound anew at each use with the view's own schema searched first.
 *
 * @param fields the columns when it was created; their names replace the query's
 */
public record View(QualifiedName name, List<Field> fields, String sql) implements Relation {}
