package dev.gluejdbc.catalog;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** The catalogs attached to one connection, by names that ignore case. */
public final class Catalogs implements AutoCloseable {
    public static final String MEMORY = "memory";
    public static final String TEMP = "temp";

    private final Map<String, Catalog> attached = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<MemoryCatalog> own = new ArrayList<>();

    /** Starts with an empty {@code memory} and {@code temp}, whose rows count against the budget. */
    public Catalogs(MemoryBudget budget) {
        for (String alias : List.of(MEMORY, TEMP)) {
            MemoryCatalog catalog = new MemoryCatalog(alias, budget);
            own.add(catalog);
            attached.put(alias, catalog);
        }
    }

    public void attach(String alias, Catalog catalog) {
        if (attached.putIfAbsent(alias, catalog) != null) {
            throw new QueryException(
                    SqlState.DUPLICATE_OBJECT, "A catalog named \"%s\" is already attached.".formatted(alias));
        }
    }

    /** In alphabetical order. */
    public List<String> names() {
        return List.copyOf(attached.keySet());
    }

    /** The name as it was attached. */
    public Optional<String> findName(String name) {
        return attached.keySet().stream().filter(name::equalsIgnoreCase).findAny();
    }

    /** The name as it was attached, or a failure that suggests another. */
    public String requireName(String name) {
        return findName(name).orElseThrow(() -> unknown(name));
    }

    public Catalog get(String name) {
        Catalog catalog = attached.get(name);
        if (catalog == null) {
            throw unknown(name);
        }
        return catalog;
    }

    /** What the schema holds, by name; nothing if it does not exist. */
    public List<Relation> relations(SchemaName schema, QueryContext context) {
        try {
            return get(schema.catalog()).relations(schema.schema(), context).stream()
                    .sorted(Comparator.comparing(relation -> relation.name().name()))
                    .toList();
        } catch (QueryException failure) {
            if (failure.state() == SqlState.UNDEFINED_SCHEMA) {
                return List.of();
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        own.forEach(MemoryCatalog::clear);
    }

    private QueryException unknown(String name) {
        return new QueryException(
                SqlState.UNDEFINED_CATALOG,
                "Catalog \"%s\" is not attached.%s".formatted(name, Suggestions.didYouMean(name, names())));
    }
}
