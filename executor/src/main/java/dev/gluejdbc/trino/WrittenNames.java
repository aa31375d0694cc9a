package dev.gluejdbc.trino;

import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A plan has names of its own for some calls. A refusal goes back to those of the query. */
final class WrittenNames {
    private static final Map<String, String> PHRASES = Map.of(
            "~~~", "the operator GLOB",
            "json_each_rows", "the function json_each",
            "json_tree_rows", "the function json_tree",
            "nested_equal", "the comparison of nested values",
            "sort_maps", "the comparison of maps");

    /** What binding adds to a name, to tell the variants of a function apart. */
    private static final Pattern VARIANT =
            Pattern.compile("^(try_)?athena_|(_desc)?(_nulls_first)?$|(_no_group|_of_era|\\[.*])$");

    private WrittenNames() {}

    static String aggregate(String function, List<Type> parameters) {
        return "the aggregate " + TrinoTypes.signature(function.replaceAll("^athena_|_(n|binary)$", ""), parameters);
    }

    static String scalar(String function, List<Type> parameters) {
        int number = function.indexOf('#');
        if (number > 0) {
            // The parameters of a call with a lambda include what it captures, which nobody wrote as arguments.
            return "the function " + function.substring(0, number);
        }
        return PHRASES.getOrDefault(
                function,
                "the function " + TrinoTypes.signature(VARIANT.matcher(function).replaceAll(""), parameters));
    }
}
