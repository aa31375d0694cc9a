package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import java.util.List;

/**
 * The layouts that a join works with.
 *
 * @param stored what is kept of the build side, keys first
 * @param buildKeys the stored column that holds each key
 * @param output the probe's columns first; a mark follows them
 */
record JoinColumns(List<Column> probe, List<Column> stored, List<Column> buildKeys, List<Column> output) {
    JoinColumns withProbe(List<Column> layout) {
        return new JoinColumns(layout, stored, buildKeys, output);
    }

    int[] keyPositions() {
        return Layouts.positions(buildKeys, stored);
    }
}
