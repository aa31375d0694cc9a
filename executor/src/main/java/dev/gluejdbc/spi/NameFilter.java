package dev.gluejdbc.spi;

import java.util.List;
import java.util.Optional;

/** Which catalogs, schemas or tables a listing is to show. */
@FunctionalInterface
public interface NameFilter {
    NameFilter ANY = name -> true;

    boolean accepts(String name);

    /** If present, no other name passes, so these can be looked up in place of a listing. */
    default Optional<List<String>> names() {
        return Optional.empty();
    }

    /** Whether the caller asked for this very name, rather than for a set that happens to hold it. */
    default boolean singlesOut(String name) {
        return names().filter(names -> names.size() == 1 && names.get(0).equalsIgnoreCase(name))
                .isPresent();
    }
}
