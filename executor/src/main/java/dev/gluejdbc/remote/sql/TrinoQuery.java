package dev.gluejdbc.remote.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gluejdbc.optimizer.Optimizer;
import dev.gluejdbc.optimizer.cost.OrderJoins;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.trino.TableTranslation;
import dev.gluejdbc.trino.Untranslatable;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A query in Trino's SQL, or the reason why there is none. */
public sealed interface TrinoQuery {
    /** Its columns are those of the bound query, in order, each as {@link Target#encode} has it. */
    record Written(String sql) implements TrinoQuery {}

    /** The reason is a sentence that names what cannot go. */
    record Refused(String reason) implements TrinoQuery {}

    /**
     * Translates a query as the binder gave it, with its subqueries.
     *
     * @param maySample whether tables may look at their files to tell their size
     */
    static TrinoQuery of(Query query, ColumnFactory factory, QueryContext context, Target target, boolean maySample) {
        Query optimized = Optimizer.optimizeForExport(
                query,
                factory,
                context,
                plan -> maySample ? OrderJoins.apply(plan, context, maySample) : OrderJoins.unseen(plan));
        Optional<String> refusal = Plans.nodes(optimized.plan()).stream()
                .flatMap(node -> node instanceof TableScan scan ? refusal(scan, target).stream() : Stream.empty())
                .findFirst();
        if (refusal.isPresent()) {
            return new Refused(refusal.get());
        }
        try {
            String sql = PlanWriter.write(optimized, target, factory, context.settings());
            return sql.getBytes(UTF_8).length <= target.maxLength()
                    ? new Written(sql)
                    : new Refused("Its SQL is longer than the %d bytes that the remote engine takes."
                            .formatted(target.maxLength()));
        } catch (Untranslatable obstacle) {
            String clause = Objects.requireNonNull(obstacle.getMessage());
            return new Refused(Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".");
        }
    }

    private static Optional<String> refusal(TableScan scan, Target target) {
        if (scan.table() instanceof TableTranslation) {
            return Optional.empty();
        }
        return target.refusal(scan.table())
                .or(() -> SourceWriter.fieldsRead(scan).values().stream()
                        .flatMap(field -> target.refusal(scan.table(), field).stream())
                        .findFirst());
    }
}
