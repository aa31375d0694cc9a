package dev.gluejdbc.spi;

/** The full name of a table or view. */
public record QualifiedName(String catalog, String schema, String name) {
    @Override
    public String toString() {
        return catalog + "." + schema + "." + name;
    }
}
