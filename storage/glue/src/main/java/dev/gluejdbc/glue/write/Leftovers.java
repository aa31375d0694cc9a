package dev.gluejdbc.glue.write;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.store.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tells the user what a failed statement could not remove. */
public final class Leftovers {
    private static final int MAX_LISTED = 5;

    private Leftovers() {}

    /** Takes the second step even if the first fails, and then reports what each has left. */
    public static void removeBoth(Runnable first, Runnable second) {
        List<QueryException> failures = new ArrayList<>();
        for (Runnable step : List.of(first, second)) {
            try {
                step.run();
            } catch (QueryException failure) {
                failures.add(failure);
            }
        }
        if (!failures.isEmpty()) {
            throw new QueryException(
                    SqlState.IO_ERROR,
                    failures.stream().map(QueryException::getMessage).collect(Collectors.joining(" ")),
                    failures.get(0));
        }
    }

    /** The files of one statement have names that start alike, so a pattern names any number. */
    static QueryException of(List<Location> files) {
        String listed = files.stream().limit(MAX_LISTED).map(Location::toString).collect(Collectors.joining(", "));
        String others = files.size() > MAX_LISTED
                ? ", and the others below %s whose names start with %s"
                        .formatted(commonDirectory(files), files.get(0).name().split("[._]", 2)[0])
                : "";
        return new QueryException(
                SqlState.IO_ERROR,
                "The failed statement may have left %d files behind, which could not be removed: %s%s. Delete them."
                        .formatted(files.size(), listed, others));
    }

    /** The file of that name is the user's, and no leftover. */
    static QueryException ofReplacement(Location file) {
        return new QueryException(
                SqlState.IO_ERROR,
                file.isLocal()
                        ? "The failed statement may have left a hidden .tmp file beside %s.".formatted(file)
                        : "The failed statement may have left an unfinished multipart upload of %s.".formatted(file));
    }

    private static Location commonDirectory(List<Location> files) {
        Location directory = files.get(0);
        for (Location file : files) {
            while (!file.isBelow(directory) && directory.parent().isPresent()) {
                directory = directory.parent().orElseThrow();
            }
        }
        return directory;
    }
}
