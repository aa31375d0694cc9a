package dev.gluejdbc.function;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The names that DuckDB gives to parameters, and to functions that we lack. FunctionReferenceIT keeps both lists current. Few calls need them. */
public final class DuckDbNames {
    private DuckDbNames() {}

    /** Fails if it is a function that DuckDB has. To be called once we have not found it. */
    public static void refuseIfLeftOut(String function) {
        if (lines("left-out.txt").anyMatch(function::equalsIgnoreCase)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "DuckDB's function " + function
                            + " is not supported. FROM duckdb_functions() lists those that are.");
        }
    }

    /** The parameters of each overload, in lower case. An overload may be just the start of one that is listed. */
    public static List<List<String>> parametersOf(String function) {
        String name = function.toLowerCase(Locale.ROOT);
        return lines("parameters.txt")
                .map(line -> line.split(": ", 2))
                .filter(sides -> List.of(sides[0].split(" ")).contains(name))
                .map(sides -> List.of(sides[1].split(" ")))
                .toList();
    }

    private static Stream<String> lines(String resource) {
        try (InputStream names = Objects.requireNonNull(DuckDbNames.class.getResourceAsStream(resource))) {
            return new String(names.readAllBytes(), StandardCharsets.UTF_8).lines();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
