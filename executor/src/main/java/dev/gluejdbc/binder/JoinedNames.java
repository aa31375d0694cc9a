package dev.gluejdbc.binder;

import dev.gluejdbc.grammar.Name;
import dev.gluejdbc.grammar.TableSyntax;
import dev.gluejdbc.runtime.Optimization;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the stored tables that one FROM clause joins, so that a distant catalog can be asked for them all at once. */
final class JoinedNames {
    /** More calls would only be throttled. */
    private static final int MAX_NAMES = 16;

    private JoinedNames() {}

    static void announce(List<TableSyntax> from, Environment environment) {
        List<List<String>> names = new ArrayList<>();
        Deque<TableSyntax> pending = new ArrayDeque<>(from);
        while (!pending.isEmpty() && names.size() < MAX_NAMES) {
            TableSyntax table = pending.pop();
            if (table instanceof TableSyntax.JoinedTable join) {
                pending.push(join.right());
                pending.push(join.left());
            } else if (table instanceof TableSyntax.AliasedTable aliased) {
                pending.push(aliased.table());
            } else if (table instanceof TableSyntax.NamedTable named && isStored(named.name(), environment)) {
                names.add(named.name().parts());
            }
        }
        if (names.size() > 1 && Optimization.EARLY_LOOKUP.isOn(environment.context())) {
            names.forEach(environment.namespace()::expect);
        }
    }

    private static boolean isStored(Name name, Environment environment) {
        return WithQuery.find(environment, name.last()).isEmpty()
                && environment.namespace().fileReader(Names.key(name.last())).isEmpty();
    }
}
