package dev.gluejdbc.session;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.vector.Batch;
import java.util.Optional;
import java.util.function.Function;

/** The life of a {@link TableWriter}: it gets all the rows and commits, or it aborts. */
final class Write {
    private Write() {}

    /** Returns what the filler does, which gives the writer its rows. */
    static <T> T run(TableWriter writer, Function<TableWriter, T> filler, Cancellation cancellation) {
        try {
            T count = filler.apply(writer);
            cancellation.check();
            Checkpoint.suspendedFor(writer::commit);
            return count;
        } catch (RuntimeException | Error failure) {
            abort(writer, failure);
            throw failure;
        }
    }

    /** The line for the write, above the plan of its source. */
    static String explain(String heading, Optional<QueryAction> source) {
        return heading + source.map(query -> "\n" + query.explain().indent(2)).orElse("");
    }

    static long copy(QueryAction source, TableWriter writer) {
        return copy(source.open(Limit.ALL), writer);
    }

    /** Returns the number of rows, which it closes. */
    static long copy(Rows rows, TableWriter writer) {
        long count = 0;
        try (rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                writer.write(batch);
                count += batch.size();
            }
        }
        return count;
    }

    private static void abort(TableWriter writer, Throwable reason) {
        try {
            Checkpoint.suspendedFor(writer::abort);
        } catch (RuntimeException failure) {
            // The second failure may be the very same, as after a cancellation.
            if (failure.equals(reason)) {
                return;
            }
            if (failure instanceof QueryException leftovers) {
                // The first failure's state may invite a retry, which would repeat the rows left behind.
                String both = QueryException.from(reason).getMessage() + " " + leftovers.getMessage();
                throw new QueryException(leftovers.state(), both, reason);
            }
            reason.addSuppressed(failure);
        }
    }
}
