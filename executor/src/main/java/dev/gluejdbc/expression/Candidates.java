package dev.gluejdbc.expression;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The list of an IN. One of constants can be very long, and is copied, compared and compiled for each pass, branch and file.
 * So all copies of an expression share this list, and what has been worked out about it.
 */
public final class Candidates extends AbstractList<Expression> implements RandomAccess {
    private final List<Expression> all;
    private final boolean constant;
    private int hash;
    private @Nullable ConstantSet set;

    private Candidates(List<Expression> all) {
        this.all = List.copyOf(all);
        constant = all.stream().allMatch(Literal.class::isInstance);
    }

    static Candidates of(List<Expression> all) {
        return all instanceof Candidates known ? known : new Candidates(all);
    }

    public boolean areConstant() {
        return constant;
    }

    /** Only for constants. */
    public synchronized ConstantSet asSet() {
        if (set == null) {
            set = new ConstantSet(all.stream().map(Literal.class::cast).toList());
        }
        return set;
    }

    @Override
    public Expression get(int index) {
        return all.get(index);
    }

    @Override
    public int size() {
        return all.size();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || all.equals(other);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = all.hashCode();
        }
        return hash;
    }
}
