package dev.gluejdbc.glue.files;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.glue.listing.Listings;
import dev.gluejdbc.glue.scan.Samples;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The first argument of a file function: a path or a pattern, or a list of them. */
record FilePaths(String function, List<String> paths) {
    private static final int SHOWN_PATHS = 3;

    static FilePaths of(String function, List<Literal> arguments) {
        List<Literal> given = arguments.size() == 1 ? Arguments.elements(arguments.get(0)) : List.of();
        if (given.isEmpty() || !given.stream().allMatch(FilePaths::isPath)) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "%s takes a path, a pattern or a list of them, as in %s('s3://bucket/sales/*')."
                            .formatted(function, function));
        }
        return new FilePaths(
                function,
                given.stream().map(path -> String.valueOf(path.value())).toList());
    }

    /** The files of all the paths, if any. A directory has none. */
    List<ListedFile> existing(Samples samples, QueryContext context) {
        Stores stores = Stores.of(context);
        return paths.stream()
                .flatMap(path -> expand(path, name -> false, stores, samples, context).stream())
                .toList();
    }

    /**
     * The files of all the paths, each of which must have some.
     *
     * @param inDirectory which of the files below a directory it stands for, by name
     */
    List<ListedFile> required(Predicate<String> inDirectory, Samples samples, QueryContext context) {
        Stores stores = Stores.of(context);
        List<ListedFile> files = new ArrayList<>();
        for (String path : paths) {
            if (!files.addAll(expand(path, inDirectory, stores, samples, context))) {
                throw new QueryException(SqlState.UNDEFINED_FILE, "No files found that match '%s'.".formatted(path));
            }
        }
        return files;
    }

    /** The call, for EXPLAIN and messages. */
    String description() {
        String shown = paths.stream().limit(SHOWN_PATHS).collect(Collectors.joining("', '", "'", "'"));
        return function + "(" + shown + (paths.size() > SHOWN_PATHS ? ", ...)" : ")");
    }

    /** A statement lists a path once, so that all its calls with that path read the same versions of the same files. */
    private List<ListedFile> expand(
            String path, Predicate<String> inDirectory, Stores stores, Samples samples, QueryContext context) {
        record Call(String function, Object store, Location location) {}
        Location location = stores.locate(path);
        ObjectStore store = stores.storeOf(location);
        Glob glob = new Glob(store, new Listings(samples, context), context);
        return StatementMemo.get(
                        context,
                        new Call(function, store.identity(), location),
                        () -> glob.expand(location, inDirectory))
                .stream()
                .map(file -> new ListedFile(store, file))
                .toList();
    }

    static boolean isPath(Literal path) {
        return path.type() == SimpleType.VARCHAR && path.value() instanceof Bytes text && text.array().length > 0;
    }
}
