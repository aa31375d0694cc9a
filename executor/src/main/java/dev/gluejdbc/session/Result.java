package dev.gluejdbc.session;

import java.util.List;

/** What a statement gives. */
public sealed interface Result permits Rows, Result.Count {
    /** The rows written for each set of values that was run; 0 for a statement that writes none. */
    record Count(List<Long> counts, List<String> warnings) implements Result {
        public long rows() {
            return counts.stream().mapToLong(Long::longValue).sum();
        }
    }
}
