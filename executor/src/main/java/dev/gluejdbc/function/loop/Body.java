package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.kernel.ScalarFunction.Trait;
import dev.gluejdbc.kernel.Translation;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.type.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a scalar function does, apart from its name and types. Its traits are a promise that the planner relies on. */
public record Body(Kernel.Factory kernels, Set<Trait> traits, Optional<Translation> translation) {
    public Body(Kernel.Factory kernels, Set<Trait> traits) {
        this(kernels, traits, Optional.empty());
    }

    public Body(Kernel.Factory kernels) {
        this(kernels, Set.of());
    }

    public Body canFail() {
        return with(Trait.CAN_FAIL);
    }

    public Body canFailIf(boolean condition) {
        return condition ? canFail() : this;
    }

    public Body seesNulls() {
        return with(Trait.SEES_NULLS);
    }

    public Body isVolatile() {
        return with(Trait.VOLATILE);
    }

    /** Declares its template in Trino's SQL, as {@link dev.gluejdbc.trino} describes. */
    public Body inTrino(String template) {
        return inTrino(ScalarTranslation.of(template));
    }

    public Body inTrino(ScalarTranslation other) {
        return new Body(kernels, traits, Optional.of(other));
    }

    public ScalarFunction named(String name, List<Type> parameters, Type result) {
        return new ScalarFunction(name, parameters, result, traits, kernels, translation);
    }

    private Body with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Body(kernels, more, translation);
    }
}
