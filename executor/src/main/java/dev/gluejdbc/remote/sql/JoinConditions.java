package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.trino.TrinoExpressions;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Writes the condition of a join. Trino hashes only by {@code =}, so every kind of key is put in terms of that.
 *
 * @param left the SQL for each column of that side
 */
record JoinConditions(Conditions conditions, Function<Column, String> left, Select right) {
    List<String> write(List<Expression> terms) {
        Set<Column> rightColumns = right.values().keySet();
        List<String> keys = new ArrayList<>();
        Set<Column> keyColumns = new HashSet<>();
        List<Expression> others = new ArrayList<>();
        for (Expression term : terms) {
            Optional<Comparison> key = Terms.asKey(term, rightColumns).filter(equality -> !equality.isVolatile());
            if (key.isPresent()) {
                keys.addAll(equalities(key.get()));
                keyColumns.addAll(term.columns());
            } else {
                others.add(term);
            }
        }
        List<String> guards = new ArrayList<>();
        if (others.stream().anyMatch(term -> conditions.canFail(term) && fitsOneSide(term, keyColumns))) {
            // In a subquery, only a term that reads the outer row becomes a part of the join.
            guards.addAll(keys);
            guards.add(Conditions.UNMOVABLE_TRUTH);
        }
        List<String> written = new ArrayList<>(keys);
        written.addAll(conditions.write(others, guards, this::sql));
        return written;
    }

    /** Whether Trino could apply it to one side before the join, for which it may put a key in its partner's place. */
    private boolean fitsOneSide(Expression term, Set<Column> keyColumns) {
        return term.columns().stream()
                        .filter(column -> !keyColumns.contains(column))
                        .map(right.values()::containsKey)
                        .distinct()
                        .count()
                < 2;
    }

    String sql(Expression expression) {
        return TrinoExpressions.write(
                expression,
                column ->
                        right.values().containsKey(column) ? right.value(column).use() : left.apply(column));
    }

    private List<String> equalities(Comparison key) {
        Type type = key.left().type();
        boolean isNullSafe = key.operator().isNullSafe();
        if (!isNullSafe && !type.isNested()) {
            return List.of(sql(key));
        }
        List<String> first = parts(sql(key.left()), type, isNullSafe);
        List<String> second = parts(sql(key.right()), type, isNullSafe);
        List<String> equalities = new ArrayList<>();
        for (int part = 0; part < first.size(); part++) {
            equalities.add(first.get(part) + " = " + second.get(part));
        }
        return equalities;
    }

    /** Values that are all equal for two operands exactly if those match. */
    private static List<String> parts(String operand, Type type, boolean isNullSafe) {
        if (!isNullSafe) {
            return List.of(TrinoKeys.ordering(operand, type));
        }
        if (type == SimpleType.INTERVAL) {
            return parts(TrinoKeys.ordering(operand, type), SimpleType.BIGINT, /* isNullSafe= */ true);
        }
        if (type.isNested() || type.isFloatingPoint()) {
            return List.of(TrinoKeys.ordering("ARRAY[" + operand + "]", new ListType(type)));
        }
        Object any = type.form() == Form.BYTES ? Bytes.of("") : type.form() == Form.WIDE ? Int128.of(0) : (Object) 0L;
        return List.of("coalesce(" + operand + ", " + TrinoLiterals.of(type, any) + ")", "(" + operand + " IS NULL)");
    }
}
