package dev.gluejdbc.function.athena;

import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.function.cast.TrinoJsonText;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.trino.Operands;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Translations of the functions that are Trino's own, and so go to it by their names. */
final class Own {
    private static final Set<Locale> ENGLISH = Set.of(Locale.ROOT, Locale.ENGLISH, Locale.US);

    private Own() {}

    static ScalarTranslation function(String name) {
        return call -> typed(call, Operands.passed(call, name));
    }

    /** For one whose last operand is an {@code integer} to Trino. */
    static ScalarTranslation withCount(String name) {
        return call -> typed(call, name + "({0}, CAST({1} AS integer))");
    }

    /** Trino's {@code try} around a translation. */
    static Body tried(Body lenient, Body strict) {
        return strict.translation().orElse(null) instanceof ScalarTranslation translation
                ? lenient.inTrino(call -> "TRY(" + translation.template(call) + ")")
                : lenient;
    }

    /** A failure that {@code try} catches, in a branch whose result is a number or text. */
    static String invalid(TrinoCall call, String message) {
        return call.asResult("CAST(" + TrinoLiterals.text(message) + " AS integer)");
    }

    /** The template, unless it would follow another language than ours. Trino's driver gives its session that of this JVM. */
    static String inEnglish(TrinoCall call, String template) {
        if (!ENGLISH.contains(Locale.getDefault())) {
            throw call.refuse("would follow this JVM's locale in Trino, which is not American English");
        }
        return template;
    }

    static String jsonText(TrinoCall call, String json) {
        return TrinoJsonText.withWholeCharacters(call, "json_format(" + json + ")");
    }

    /** Trino derives precisions and the names of fields in its own way, and JSON is text between our functions. */
    private static String typed(TrinoCall call, String template) {
        if (call.result() == INTERVAL
                || IntStream.range(0, call.size()).anyMatch(position -> call.type(position) == INTERVAL)) {
            throw call.refuse("would need Trino's own intervals");
        }
        if (call.result() == JSON) {
            return jsonText(call, template);
        }
        boolean isSure = call.result() == VARCHAR || call.result() == BOOLEAN || call.result() == BIGINT;
        return isSure ? template : call.asResult(template);
    }
}
