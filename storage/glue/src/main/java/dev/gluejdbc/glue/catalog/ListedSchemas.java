package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.catalog.NamePattern;
import dev.gluejdbc.spi.NameFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The option {@code schemas}. Where it has no wildcard, the databases are never listed, which the caller may not be allowed. */
public record ListedSchemas(List<NamePattern> patterns) implements NameFilter {
    /** Commas separate the names, in which a star stands for any characters. A blank text means all. */
    public static ListedSchemas parse(String text) {
        return new ListedSchemas(Arrays.stream((text.isBlank() ? "*" : text).split(","))
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty())
                .map(NamePattern::starred)
                .toList());
    }

    /** A name to look up where the databases need not be listed. */
    public Optional<String> first() {
        return names().flatMap(names -> names.stream().findFirst());
    }

    @Override
    public boolean accepts(String name) {
        return patterns.stream().anyMatch(pattern -> pattern.accepts(name));
    }

    @Override
    public Optional<List<String>> names() {
        List<String> names = patterns.stream()
                .flatMap(pattern -> pattern.names().orElse(List.of()).stream())
                .toList();
        return names.size() == patterns.size() ? Optional.of(names) : Optional.empty();
    }
}
