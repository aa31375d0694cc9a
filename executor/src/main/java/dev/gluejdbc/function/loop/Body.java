package dev.gluejdbc.function.loop;

import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.kernel.ScalarFunction.Trait;
import dev.gluejdbc.type.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a scalar function does, apart from its name and types. Its traits are a promise that the planner relies on. */
public record Body(Kernel.Factory kernels, Set<Trait> traits) {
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

    public ScalarFunction named(String name, List<Type> parameters, Type result) {
        return new ScalarFunction(name, parameters, result, traits, kernels);
    }

    private Body with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Body(kernels, more);
    }
}
