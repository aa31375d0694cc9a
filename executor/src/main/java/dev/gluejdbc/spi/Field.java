package dev.gluejdbc.spi;

import dev.gluejdbc.type.Type;
import java.util.Optional;

/** A column as a catalog or a file declares it. */
public record Field(String name, Type type, boolean nullable, Optional<String> comment) {
    public Field(String name, Type type) {
        this(name, type, true, Optional.empty());
    }
}
