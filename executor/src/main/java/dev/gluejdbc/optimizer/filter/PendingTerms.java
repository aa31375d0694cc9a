package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The terms of a conjunction, in order and none twice, from which those that may move down are taken. */
final class PendingTerms {
    private List<Expression> terms;

    PendingTerms(List<Expression> terms) {
        this(terms, List.of());
    }

    PendingTerms(List<Expression> earlier, List<Expression> later) {
        Set<Expression> seen = new HashSet<>();
        terms = Stream.concat(earlier.stream(), later.stream())
                .filter(term -> term.isVolatile() || seen.add(term))
                .toList();
    }

    /** Takes terms to a place that has the same rows. One that can fail does not overtake one that stays. */
    List<Expression> take(Predicate<Expression> fits) {
        List<Expression> taken = new ArrayList<>();
        List<Expression> left = new ArrayList<>();
        for (Expression term : terms) {
            boolean moves = !term.isVolatile() && (left.isEmpty() || !term.canFail()) && fits.test(term);
            (moves ? taken : left).add(term);
        }
        terms = left;
        return taken;
    }

    /** Takes terms to a place that has more rows. */
    List<Expression> takeSafe(Predicate<Expression> fits) {
        return take(term -> !term.canFail() && fits.test(term));
    }

    List<Expression> remaining() {
        return terms;
    }
}
