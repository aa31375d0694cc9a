package dev.gluejdbc.function.nested;

import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoKeys;
import dev.gluejdbc.type.Type;

/** Pieces of Trino's SQL for lists. */
public final class ListTemplates {
    private ListTemplates() {}

    /** The list without its NULLs. */
    static String present(TrinoCall call, String list) {
        return "filter(%1$s, %2$s -> %2$s IS NOT NULL)".formatted(list, call.variable());
    }

    /** The places of a list's elements, from 1. */
    public static String places(String list) {
        return "trim_array(sequence(1, cardinality(%s) + 1), 1)".formatted(list);
    }

    /** Where a list first holds a value, which may be NULL, or 0. */
    static String position(TrinoCall call, String list, int value) {
        TrinoKeys.checkEquality(call.type(value));
        return "array_position(transform(%1$s, %2$s -> %2$s IS NOT DISTINCT FROM %3$s), true)"
                .formatted(list, call.variable(), call.operand(value));
    }

    /** Whether a list holds a value. Unlike Trino's {@code contains}, it is NULL only if one of them is. */
    static String contains(TrinoCall call, String list, int value) {
        return TrinoKeys.isPlain(call.type(value))
                ? "array_position(%s, %s) > 0".formatted(list, call.operand(value))
                : "IF(%s IS NOT NULL, %s > 0)".formatted(call.operand(value), position(call, list, value));
    }

    /** The template, if Trino's functions of arrays and maps compare values of the type as we do. */
    public static String comparing(TrinoCall call, Type type, String template) {
        if (!TrinoKeys.isPlain(type)) {
            throw call.refuse("compares values of " + type + ", where Trino treats NaN and NULL otherwise");
        }
        return template;
    }

    /** The same for the elements of the first operand. */
    static String comparing(TrinoCall call, String template) {
        return comparing(call, ListKernels.elementOf(call.type(0)), template);
    }
}
