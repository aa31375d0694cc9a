package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.GetDatabasesResponse;
import software.amazon.awssdk.services.glue.model.GetPartitionsResponse;
import software.amazon.awssdk.services.glue.model.GetTablesResponse;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * One kind of Glue listing. Its pages may be short or empty without being the last. Nothing promises that an entry comes
 * only once while others are added, and a server that ignores segments answers each with everything.
 */
record Pages<R, T>(Function<R, List<T>> items, Function<R, String> token, Function<T, Object> key) {
    static final Pages<GetDatabasesResponse, Database> DATABASES =
            new Pages<>(GetDatabasesResponse::databaseList, GetDatabasesResponse::nextToken, Database::name);
    static final Pages<GetTablesResponse, Table> TABLES =
            new Pages<>(GetTablesResponse::tableList, GetTablesResponse::nextToken, Table::name);
    static final Pages<GetPartitionsResponse, Partition> PARTITIONS =
            new Pages<>(GetPartitionsResponse::partitions, GetPartitionsResponse::nextToken, Partition::values);

    @FunctionalInterface
    interface Request<R> {
        CompletableFuture<R> send(@Nullable String token);
    }

    /**
     * Follows the tokens of all the segments side by side. Cancelling the result stops them.
     *
     * @param what is listed, for messages
     * @param budget holds the entries while they arrive, so that a huge listing fails before it fills the heap
     */
    CompletableFuture<List<T>> collect(String what, MemoryBudget budget, List<Request<R>> segments) {
        Gathering gathering = new Gathering(what, budget.reservation(what), segments.size());
        segments.forEach(segment -> gathering.fetch(segment, null));
        return gathering.result;
    }

    static boolean isLast(@Nullable String token) {
        return token == null || token.isEmpty();
    }

    private final class Gathering {
        final CompletableFuture<List<T>> result = new CompletableFuture<>();
        private final Map<Object, T> found = new LinkedHashMap<>();
        private final String what;
        private final Reservation memory;
        private int unfinished;

        Gathering(String what, Reservation memory, int segments) {
            this.what = what;
            this.memory = memory;
            this.unfinished = segments;
            Futures.onFailure(result, failure -> release());
        }

        void fetch(Request<R> segment, @Nullable String from) {
            CompletableFuture<R> page = segment.send(from);
            Futures.onFailure(result, failure -> page.cancel(true));
            Futures.onFailure(page.thenAccept(reply -> accept(segment, from, reply)), result::completeExceptionally);
        }

        private void accept(Request<R> segment, @Nullable String from, R reply) {
            String next = token.apply(reply);
            if (!isLast(next) && next.equals(from)) {
                throw new QueryException(
                        SqlState.IO_ERROR,
                        "Cannot list %s: the server sends the same page again and again.".formatted(what));
            }
            if (add(items.apply(reply), isLast(next))) {
                release();
                result.complete(List.copyOf(found.values()));
            } else if (!isLast(next) && !result.isDone()) {
                fetch(segment, next);
            }
        }

        /** Returns whether the listing is complete. */
        private synchronized boolean add(List<T> entries, boolean endsSegment) {
            if (result.isDone()) {
                return false;
            }
            entries.forEach(entry -> found.putIfAbsent(key.apply(entry), entry));
            memory.resize(found.size() * MetadataCache.BYTES_PER_ITEM);
            return endsSegment && --unfinished == 0;
        }

        private synchronized void release() {
            memory.close();
        }
    }
}
