package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.hash.KeySet;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.expression.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Which hints each side of a join gets. A side takes them only if dropping its rows cannot turn the other side's into unmatched ones. */
final class JoinHints {
    private JoinHints() {}

    static List<Hint> forBuild(JoinShape shape, List<Column> layout, List<Hint> fromAbove) {
        if (!shape.dropsUnmatchedProbeRows()) {
            return List.of();
        }
        List<Hint> passed = new ArrayList<>(Hint.about(fromAbove, layout));
        if (shape.dropsUnmatchedBuildRows()) {
            // What is known of a probe key holds for the build key that must equal it.
            for (JoinKey key : shape.keys()) {
                if (key.probe() instanceof Column probeKey) {
                    passed.addAll(Hint.renamed(fromAbove, List.of(probeKey), List.of(key.build())));
                }
            }
        }
        return passed;
    }

    /** @param buildKeys for each key, a set outside which no probe row can match, if there is one */
    static List<Hint> forProbe(
            JoinShape shape, JoinColumns columns, List<Hint> fromAbove, IntFunction<Optional<KeySet>> buildKeys) {
        List<Hint> passed = new ArrayList<>();
        for (int key = 0; key < shape.keys().size() && shape.dropsUnmatchedProbeRows(); key++) {
            if (shape.keys().get(key).probe() instanceof Column column) {
                buildKeys.apply(key).ifPresent(values -> passed.add(new Hint(column, values)));
            }
        }
        if (shape.dropsUnmatchedBuildRows()) {
            passed.addAll(Hint.about(fromAbove, columns.probe()));
        }
        return passed;
    }
}
