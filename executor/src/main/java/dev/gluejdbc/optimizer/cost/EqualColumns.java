package dev.gluejdbc.optimizer.cost;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Columns of different relations that inner joins equate, directly or through each other. Any two of the relations can be
 * joined on them, and one equality is enough between any two sets.
 */
final class EqualColumns {
    record Member(Column column, long relation, Profile profile) {}

    /** Those of larger tables first: a join's keys should prune the scan that has the most to lose. */
    private final List<Member> members;

    private final long relations;
    private final double domain;

    EqualColumns(List<Member> members) {
        this.members = members.stream()
                .sorted(Comparator.comparingDouble(
                        member -> -member.profile.origin().rows()))
                .toList();
        relations = members.stream().mapToLong(Member::relation).reduce(0, (first, second) -> first | second);
        domain = JoinCost.commonDomain(members.stream().map(Member::profile).toList());
    }

    long relations() {
        return relations;
    }

    boolean contains(Column column) {
        return members.stream().anyMatch(member -> member.column.equals(column));
    }

    EqualColumns union(EqualColumns other) {
        return new EqualColumns(
                Stream.concat(members.stream(), other.members.stream()).toList());
    }

    boolean links(long left, long right) {
        return (relations & left) != 0 && (relations & right) != 0;
    }

    JoinCost.Key key(long left, long right) {
        return new JoinCost.Key(within(left).profile, within(right).profile, domain);
    }

    Expression equality(long left, long right) {
        return new Comparison(Comparison.Operator.EQUAL, within(left).column, within(right).column);
    }

    private Member within(long set) {
        int index = 0;
        while ((members.get(index).relation & set) == 0) {
            index++;
        }
        return members.get(index);
    }
}
