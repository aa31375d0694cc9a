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

    /** The domain if the table that holds the key had only values that the others refer to. */
    private final double referencedDomain;

    EqualColumns(List<Member> members) {
        this.members = members.stream()
                .sorted(Comparator.comparingDouble(
                        member -> -member.profile.origin().rows()))
                .toList();
        relations = members.stream().mapToLong(Member::relation).reduce(0, (first, second) -> first | second);
        List<Profile> profiles = members.stream().map(Member::profile).toList();
        domain = JoinCost.commonDomain(profiles);
        referencedDomain = JoinCost.referencedDomain(profiles);
    }

    long relations() {
        return relations;
    }

    Stream<Column> columns() {
        return members.stream().map(Member::column);
    }

    EqualColumns union(EqualColumns other) {
        return new EqualColumns(
                Stream.concat(members.stream(), other.members.stream()).toList());
    }

    boolean links(long left, long right) {
        return (relations & left) != 0 && (relations & right) != 0;
    }

    /**
     * A calendar may span centuries and its facts five years. Once joins have cut it down, what is left is likely to be of
     * those years, since nobody asks about the others.
     */
    JoinCost.Key key(JoinTree left, JoinTree right) {
        long holder = members.get(members.size() - 1).relation;
        double keysLeft = (left.relations() & holder) != 0
                ? left.rows()
                : (right.relations() & holder) != 0 ? right.rows() : domain;
        return new JoinCost.Key(
                within(left.relations()).profile,
                within(right.relations()).profile,
                Math.max(referencedDomain, Math.min(domain, keysLeft)));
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
