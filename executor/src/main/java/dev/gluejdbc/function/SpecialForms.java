package dev.gluejdbc.function;

import static dev.gluejdbc.function.ListedFunction.Kind.SCALAR;
import static dev.gluejdbc.function.ListedFunction.Kind.TABLE;
import static dev.gluejdbc.function.ListedFunction.Kind.WINDOW;

/** Describes the functions that the binder handles itself, because they skip arguments, make rows or ask about the session. */
final class SpecialForms {
    private SpecialForms() {}

    static void declare(Declarations functions) {
        functions.family("General");
        functions.special(
                SCALAR,
                "coalesce",
                "The first argument that is not NULL. Later ones are not evaluated.",
                "coalesce(NULL, 2, 3)",
                "ANY, ... -> ANY");
        functions.special(
                SCALAR,
                "ifnull",
                "The first argument, or the second if that is NULL.",
                "ifnull(NULL, 2)",
                "ANY, ANY -> ANY");
        functions.special(
                SCALAR,
                "nullif",
                "NULL if the arguments are equal, otherwise the first.",
                "nullif(2, 2)",
                "ANY, ANY -> ANY");
        functions.special(
                SCALAR,
                "if",
                "The second argument if the first is true, otherwise the third.",
                "if(1 < 2, 'yes', 'no')",
                "BOOLEAN, ANY, ANY -> ANY");
        functions.special(
                SCALAR, "current_setting", "The value of a setting.", "current_setting('TimeZone')", "VARCHAR -> ANY");
        functions.special(SCALAR, "current_schema", "The schema that USE chose.", "current_schema()", "-> VARCHAR");
        functions.special(
                SCALAR,
                "current_database current_catalog",
                "The catalog that USE chose.",
                "current_database()",
                "-> VARCHAR");

        functions.special(
                SCALAR,
                "try",
                "The argument, or NULL if a value in it is bad.",
                "try(x + 9223372036854775805)",
                "ANY -> ANY");
        functions.special(SCALAR, "alias", "The name of a column or expression.", "upper(alias(x))", "ANY -> VARCHAR");
        functions.special(
                SCALAR, "getvariable", "What SET VARIABLE stored, or NULL.", "getvariable('unset')", "VARCHAR -> ANY");
        functions.family("Dates and times");
        functions.special(SCALAR, "date", "Casts to DATE.", "date('2024-02-29')", "ANY -> DATE");

        functions.family("Lists, structs and maps");
        functions.special(
                SCALAR,
                "unnest unlist",
                "A row for each element of a list, or a column for each member of a struct.",
                "unnest([1, 2])",
                "ANY -> ANY");

        functions.special(
                SCALAR,
                "struct_pack",
                "A struct of named values.",
                "struct_pack(a := 1, b := 'x')",
                "ANY, ... -> STRUCT");

        functions.special(
                SCALAR,
                "generate_subscripts",
                "A row for each index of a list.",
                "generate_subscripts([4, 5], 1)",
                "LIST -> BIGINT",
                "LIST, BIGINT -> BIGINT");
        functions.special(
                SCALAR,
                "regexp_split_to_table",
                "A row for each part between the matches of a pattern.",
                "regexp_split_to_table('a b', ' ')",
                "VARCHAR, VARCHAR -> VARCHAR");
        functions.special(
                SCALAR,
                "list_transform array_transform list_apply array_apply apply",
                "What a lambda makes of each element. Its second parameter is the index.",
                "list_transform([4, 5], lambda n, i: n * i)",
                "LIST, LAMBDA -> LIST");
        functions.special(
                SCALAR,
                "list_filter array_filter filter",
                "The elements for which a lambda is true.",
                "list_filter([4, 5], lambda n: n > 4)",
                "LIST, LAMBDA -> LIST");
        functions.special(
                SCALAR,
                "list_reduce array_reduce reduce",
                "Folds a list from the left, from its first element or an initial value.",
                "list_reduce([4, 5], lambda total, n: total + n)",
                "LIST, LAMBDA -> ANY",
                "LIST, LAMBDA, ANY -> ANY");
        declareWindows(functions);
        functions.family("Tables");
        functions.special(TABLE, "unnest", "A row for each element of a list.", "unnest([1, 2])", "LIST");
    }

    private static void declareWindows(Declarations functions) {
        functions.family("Windows");
        functions.special(
                WINDOW,
                "row_number",
                "The row's number in its partition, from 1.",
                "row_number() OVER (ORDER BY x)",
                "-> BIGINT");
        functions.special(
                WINDOW,
                "rank",
                "The number of the first row that ties with this one.",
                "rank() OVER (ORDER BY x)",
                "-> BIGINT");
        functions.special(
                WINDOW,
                "dense_rank rank_dense",
                "The rank, without gaps after ties.",
                "dense_rank() OVER (ORDER BY x)",
                "-> BIGINT");
        functions.special(
                WINDOW,
                "percent_rank",
                "The rank, scaled to run from 0 to 1.",
                "percent_rank() OVER (ORDER BY x)",
                "-> DOUBLE");
        functions.special(
                WINDOW,
                "cume_dist",
                "The share of rows that come before this one or tie with it.",
                "cume_dist() OVER (ORDER BY x)",
                "-> DOUBLE");
        functions.special(
                WINDOW,
                "ntile",
                "Which of so many equal parts the row is in.",
                "ntile(2) OVER (ORDER BY x)",
                "BIGINT -> BIGINT");
        functions.special(
                WINDOW,
                "lag",
                "The value so many rows earlier, or a default.",
                "lag(x, 1, -1) OVER (ORDER BY x)",
                "ANY -> ANY",
                "ANY, BIGINT -> ANY",
                "ANY, BIGINT, ANY -> ANY");
        functions.special(
                WINDOW,
                "lead",
                "The value so many rows later, or a default.",
                "lead(x) OVER (ORDER BY x)",
                "ANY -> ANY",
                "ANY, BIGINT -> ANY",
                "ANY, BIGINT, ANY -> ANY");
        functions.special(
                WINDOW,
                "first_value",
                "The value in the frame's first row.",
                "first_value(x) OVER (ORDER BY x)",
                "ANY -> ANY");
        functions.special(
                WINDOW,
                "last_value",
                "The value in the frame's last row.",
                "last_value(x) OVER (ORDER BY x)",
                "ANY -> ANY");
        functions.special(
                WINDOW,
                "nth_value",
                "The value in the frame's n-th row.",
                "nth_value(x, 2) OVER (ORDER BY x)",
                "ANY, BIGINT -> ANY");
        functions.special(
                WINDOW,
                "fill",
                "The value, or in place of NULL one interpolated along the key.",
                "fill(nullif(x, 1)) OVER (ORDER BY x)",
                "ANY -> ANY");
    }
}
