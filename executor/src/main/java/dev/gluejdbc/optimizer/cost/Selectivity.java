package dev.gluejdbc.optimizer.cost;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.expression.Or;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Guesses the share of rows that satisfy a predicate, taking values as evenly spread and columns as independent. */
final class Selectivity {
    private static final double EQUALITY = 0.1;
    private static final double INEQUALITY = 0.25;
    private static final double COLUMN_ORDER = 0.5;
    private static final double OTHER = 0.1;

    private final Function<Expression, Profile> profiles;

    Selectivity(Function<Expression, Profile> profiles) {
        this.profiles = profiles;
    }

    /** Bounds on one expression are taken together, since {@code d >= a AND d < b} is far less than their product. */
    double of(List<Expression> terms) {
        Map<Expression, List<Comparison>> bounds = new LinkedHashMap<>();
        double share = 1;
        for (Expression term : terms) {
            if (term instanceof Comparison comparison
                    && isOrdering(comparison)
                    && comparison.right() instanceof Literal) {
                bounds.computeIfAbsent(comparison.left(), operand -> new ArrayList<>())
                        .add(comparison);
            } else {
                share *= ofTerm(term);
            }
        }
        for (Map.Entry<Expression, List<Comparison>> entry : bounds.entrySet()) {
            share *= ofRange(entry.getKey(), entry.getValue());
        }
        return share;
    }

    private double ofTerm(Expression term) {
        if (term instanceof Or or) {
            return Math.min(
                    1,
                    or.terms().stream()
                            .mapToDouble(branch -> of(And.termsOf(branch)))
                            .sum());
        }
        if (term instanceof Not not) {
            return Math.max(OTHER, 1 - of(And.termsOf(not.input())));
        }
        if (term instanceof InList in) {
            return 1 - Math.pow(1 - ofEquality(in.input()), in.candidates().size());
        }
        if (term instanceof Comparison comparison) {
            if (isOrdering(comparison)) {
                return COLUMN_ORDER;
            }
            double equal = comparison.right() instanceof Literal ? ofEquality(comparison.left()) : EQUALITY;
            return comparison.operator().holds(0) ? equal : Math.max(OTHER, 1 - equal);
        }
        return term instanceof Column ? COLUMN_ORDER : OTHER;
    }

    private double ofEquality(Expression operand) {
        Profile profile = profiles.apply(operand);
        boolean isKnown = operand instanceof Column && (profile.repeats() || profile.hasRange());
        return isKnown ? 1 / profile.domain() : Math.max(EQUALITY, 1 / profile.domain());
    }

    private double ofRange(Expression operand, List<Comparison> bounds) {
        Profile profile = profiles.apply(operand);
        if (!profile.hasRange()) {
            return Math.pow(INEQUALITY, Math.min(2, bounds.size()));
        }
        double step = operand.type().isFloatingPoint() ? 0 : 1;
        double low = profile.low();
        double end = profile.high() + step;
        for (Comparison bound : bounds) {
            double value = Profile.position(((Literal) bound.right()).value());
            if (bound.operator().holds(1)) {
                low = Math.max(low, bound.operator().holds(0) ? value : value + step);
            } else {
                end = Math.min(end, bound.operator().holds(0) ? value + step : value);
            }
        }
        double share = (end - low) / (profile.high() + step - profile.low());
        // The range may come from a sample, so what lies outside it is rare and not absent.
        return share > 0 ? share : Math.pow(INEQUALITY, 3);
    }

    private static boolean isOrdering(Comparison comparison) {
        return comparison.operator().holds(-1) != comparison.operator().holds(1);
    }
}
