package dev.gluejdbc.catalog;

import dev.gluejdbc.spi.QualifiedName;

/** The full name of a schema. */
public record SchemaName(String catalog, String schema) {
    public static SchemaName of(QualifiedName relation) {
        return new SchemaName(relation.catalog(), relation.schema());
    }

    public QualifiedName qualify(String relation) {
        return new QualifiedName(catalog, schema, relation);
    }

    @Override
    public String toString() {
        return catalog + "." + schema;
    }
}
