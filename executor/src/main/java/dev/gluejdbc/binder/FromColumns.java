package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.grammar.Name;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause, or a part of one, offers, in the order in which a star lists them. */
final class FromColumns {
    static final FromColumns NONE = new FromColumns(List.of());

    enum Trait {
        /** A second name for the column before it, which no star lists. */
        SYNONYM,
        /** No star lists it, and any other column of its name comes first. */
        HIDDEN,
        /** USING has merged it with its partner, so that it needs its table's name. */
        MERGED,
        /** It is what USING made of two columns. */
        SHARED
    }

    /**
     * One name of a column.
     *
     * @param table an alias, a full name of three parts, or empty
     */
    record Entry(List<String> table, String name, Column column, Set<Trait> traits) {
        Entry(List<String> table, String name, Column column) {
            this(table, name, column, Set.of());
        }

        Entry with(Trait trait) {
            Set<Trait> more = EnumSet.of(trait);
            more.addAll(traits);
            return new Entry(table, name, column, more);
        }

        Entry withColumn(Column other) {
            return new Entry(table, name, other, traits);
        }

        boolean is(Trait trait) {
            return traits.contains(trait);
        }

        private boolean isListed() {
            return !is(Trait.SYNONYM) && !is(Trait.HIDDEN);
        }

        /** Any of the table's catalog and schema may be left out. */
        boolean belongsTo(List<String> qualifier) {
            int last = qualifier.size() - 1;
            if (qualifier.size() > table.size() || !Names.same(qualifier.get(last), table.get(table.size() - 1))) {
                return false;
            }
            return last == 0
                    || (last == 1 && Names.same(qualifier.get(0), table.get(1)))
                    || IntStream.range(0, last).allMatch(part -> Names.same(qualifier.get(part), table.get(part)));
        }

        private boolean isReachedBy(List<String> qualifier) {
            return qualifier.isEmpty() ? !is(Trait.MERGED) : belongsTo(qualifier);
        }

        String qualifiedName() {
            return table.isEmpty() ? name : table.get(table.size() - 1) + "." + name;
        }
    }

    private final List<Entry> entries;
    private @Nullable Map<String, List<Entry>> byName;
    private @Nullable List<Entry> numbered;

    FromColumns(List<Entry> entries) {
        this.entries = entries;
    }

    static FromColumns of(List<String> table, List<String> names, List<Column> columns) {
        return new FromColumns(IntStream.range(0, columns.size())
                .mapToObj(index -> new Entry(table, names.get(index), columns.get(index)))
                .toList());
    }

    List<Entry> entries() {
        return entries;
    }

    FromColumns followedBy(FromColumns others) {
        return new FromColumns(
                Stream.concat(entries.stream(), others.entries.stream()).toList());
    }

    /** These and the given hidden columns of a table. */
    FromColumns hiding(List<String> table, Stream<Column> columns) {
        return followedBy(new FromColumns(
                columns.map(column -> new Entry(table, column.name(), column).with(Trait.HIDDEN))
                        .toList()));
    }

    Stream<Column> hidden() {
        return entries.stream().filter(entry -> entry.is(Trait.HIDDEN)).map(Entry::column);
    }

    /** What {@code *} or {@code qualifier.*} lists. */
    List<Entry> star(List<String> qualifier) {
        return entries.stream()
                .filter(entry -> entry.isListed() && entry.isReachedBy(qualifier))
                .toList();
    }

    /** Whether the star of the name's qualifier lists a column of this name. */
    boolean lists(Name name) {
        return reachedBy(name).stream().anyMatch(Entry::isListed);
    }

    private List<Entry> reachedBy(Name name) {
        if (byName == null) {
            byName = entries.stream().collect(Collectors.groupingBy(entry -> Names.key(entry.name)));
        }
        return byName.getOrDefault(Names.key(name.last()), List.of()).stream()
                .filter(entry -> entry.isReachedBy(name.qualifier()))
                .toList();
    }

    Optional<Entry> find(Name name) {
        List<Entry> matches = reachedBy(name);
        if (!matches.stream().allMatch(entry -> entry.is(Trait.HIDDEN))) {
            matches = matches.stream().filter(entry -> !entry.is(Trait.HIDDEN)).toList();
        }
        List<Entry> shared =
                matches.stream().filter(entry -> entry.is(Trait.SHARED)).toList();
        if (shared.size() == 1) {
            return Optional.of(shared.get(0));
        }
        if (matches.size() > 1) {
            String one = matches.get(0).qualifiedName();
            String other = matches.get(1).qualifiedName();
            String advice = Names.same(one, other) || !one.contains(".") || !other.contains(".")
                    ? "Give each table its own alias."
                    : "Write \"%s\" or \"%s\".".formatted(one, other);
            throw Errors.at(
                    name.position(), SqlState.AMBIGUOUS_NAME, "Column \"%s\" is ambiguous. %s".formatted(name, advice));
        }
        return matches.stream().findFirst();
    }

    /** What {@code *} lists but for some tables' keys. The column that USING made of such a key moves to its partner's place. */
    List<Entry> starApartFrom(List<Name> excluded) {
        Set<Entry> gone = excluded.stream()
                .filter(name -> !name.qualifier().isEmpty())
                .flatMap(name -> find(name).stream())
                .filter(entry -> entry.is(Trait.MERGED))
                .collect(Collectors.toSet());
        Set<String> split = gone.stream().map(entry -> Names.key(entry.name)).collect(Collectors.toSet());
        Map<String, Column> homeless = new HashMap<>();
        List<Entry> listed = new ArrayList<>();
        for (Entry entry : entries) {
            String key = Names.key(entry.name);
            if (entry.is(Trait.MERGED)) {
                if (!entry.is(Trait.SHARED) && !gone.contains(entry) && homeless.containsKey(key)) {
                    listed.add(entry.withColumn(homeless.remove(key)));
                }
            } else if (entry.is(Trait.SHARED) && split.contains(key)) {
                homeless.put(key, entry.column);
            } else {
                listed.add(entry);
            }
        }
        return listed.stream().filter(Entry::isListed).toList();
    }

    /** What {@code #n} counts: each table's own columns, whatever USING has merged. */
    List<Entry> numbered() {
        if (numbered == null) {
            numbered = entries.stream()
                    .filter(entry -> entry.isListed() && !entry.is(Trait.SHARED))
                    .toList();
        }
        return numbered;
    }

    FromColumns movedTo(UnaryOperator<Column> copies) {
        return new FromColumns(entries.stream()
                .map(entry -> entry.withColumn(copies.apply(entry.column)))
                .toList());
    }

    List<String> names(List<String> qualifier) {
        return star(qualifier).stream().map(Entry::name).toList();
    }

    /** All that need no qualifier, synonyms included. */
    List<String> unqualifiedNames() {
        return entries.stream()
                .filter(entry -> !entry.is(Trait.MERGED) && !entry.is(Trait.HIDDEN))
                .map(Entry::name)
                .toList();
    }

    List<String> tableNames() {
        return entries.stream()
                .filter(entry -> !entry.table.isEmpty())
                .map(entry -> entry.table.get(entry.table.size() - 1))
                .distinct()
                .toList();
    }
}
