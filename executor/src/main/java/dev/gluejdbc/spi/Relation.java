package dev.gluejdbc.spi;

import java.util.List;
import java.util.Optional;

/** What a name in a schema stands for. */
public sealed interface Relation permits Table, View {
    QualifiedName name();

    List<Field> fields();

    default Optional<String> comment() {
        return Optional.empty();
    }
}
