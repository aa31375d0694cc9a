package dev.gluejdbc.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of join against nested loops over the same rows, in memory and on disk. */
class JoinTest {
    enum Keys {
        DENSE,
        SPARSE,
        TEXT
    }

    record Case(Join.Kind kind, Join.Side build, Keys keys, boolean nullSafe, boolean residual, String memory) {}

    @AutoClose
    private final Engine engine = new Engine();

    static List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (Join.Kind kind :
                List.of(Join.Kind.INNER, Join.Kind.LEFT, Join.Kind.FULL, Join.Kind.SEMI, Join.Kind.ANTI)) {
            for (Join.Side build : Join.Side.values()) {
                for (Keys keys : Keys.values()) {
                    for (int flags = 0; flags < 4; flags++) {
                        for (String memory : List.of("none", keys == Keys.DENSE ? "1KB" : "10KB")) {
                            cases.add(new Case(kind, build, keys, (flags & 1) != 0, (flags & 2) != 0, memory));
                        }
                    }
                }
            }
        }
        return cases;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithNestedLoops(Case join) {
        engine.set(Workspace.OPERATOR_LIMIT, join.memory());
        Random random = new Random(join.toString().hashCode());
        List<List<Object>> left = rows(random, join.keys(), 2500);
        List<List<Object>> right = rows(random, join.keys(), 700);
        List<Type> types =
                List.of(join.keys() == Keys.TEXT ? SimpleType.VARCHAR : SimpleType.BIGINT, SimpleType.BIGINT);
        TableScan leftScan = engine.table(types, left, 2048);
        TableScan rightScan = engine.table(types, right, 300);
        Comparison.Operator equal = join.nullSafe() ? Comparison.Operator.NOT_DISTINCT : Comparison.Operator.EQUAL;
        Expression condition = And.of(List.of(
                new Comparison(
                        equal, leftScan.output().get(0), rightScan.output().get(0)),
                join.residual()
                        ? new Comparison(
                                Comparison.Operator.LESS,
                                leftScan.output().get(1),
                                rightScan.output().get(1))
                        : Literal.TRUE));

        List<List<Object>> actual =
                engine.run(new Join(join.kind(), leftScan, rightScan, condition, Optional.empty(), join.build()));

        assertThat(counts(actual)).isNotEmpty().isEqualTo(counts(nestedLoops(join, left, right)));
    }

    private static List<List<Object>> rows(Random random, Keys keys, int count) {
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            long number = random.nextInt(600) - 300 + count / 20;
            Object key = keys == Keys.TEXT
                    ? Bytes.of("key " + number)
                    : (Object) (keys == Keys.DENSE ? number : number << 53);
            rows.add(Arrays.asList(random.nextInt(30) == 0 ? null : key, (long) random.nextInt(10)));
        }
        return rows;
    }

    private static List<List<Object>> nestedLoops(Case join, List<List<Object>> left, List<List<Object>> right) {
        List<Object> padding = Arrays.asList(null, null);
        List<List<Object>> result = new ArrayList<>();
        for (List<Object> row : left) {
            List<List<Object>> partners =
                    right.stream().filter(other -> matches(join, row, other)).toList();
            if (join.kind().yieldsRightColumns()) {
                partners.forEach(partner -> result.add(concat(row, partner)));
                if (partners.isEmpty() && join.kind() != Join.Kind.INNER) {
                    result.add(concat(row, padding));
                }
            } else if (partners.isEmpty() == (join.kind() == Join.Kind.ANTI)) {
                result.add(row);
            }
        }
        if (join.kind() == Join.Kind.FULL) {
            right.stream()
                    .filter(other -> left.stream().noneMatch(row -> matches(join, row, other)))
                    .forEach(other -> result.add(concat(padding, other)));
        }
        return result;
    }

    private static boolean matches(Case join, List<Object> left, List<Object> right) {
        return Objects.equals(left.get(0), right.get(0))
                && (left.get(0) != null || join.nullSafe())
                && (!join.residual() || (Long) left.get(1) < (Long) right.get(1));
    }

    private static List<Object> concat(List<Object> first, List<Object> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }
}
