package dev.gluejdbc.trino;

import dev.gluejdbc.expression.Expression;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a function is written whose INTERVAL follows from its length: it has no months, and under a day of time with the sign of its
 * days. A call that only {@linkplain TrinoCall#measured measures} it builds no {@linkplain TrinoIntervals row}.
 */
public interface IntervalTranslation extends ScalarTranslation {
    /** The length as a bigint, in a template of the call that measures it. */
    String microseconds(TrinoCall measuring, List<Expression> arguments);

    @Override
    default String template(TrinoCall call) {
        List<Expression> arguments =
                IntStream.range(0, call.size()).mapToObj(call::argument).toList();
        return TrinoIntervals.ofLength(call.letOnce(microseconds(call, arguments)));
    }
}
