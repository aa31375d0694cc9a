package dev.gluejdbc.function.text;

import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.function.cast.TextCursor;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Type;
import java.math.BigInteger;

/** Reads the fields of {@code format}: <code>{[number][:[[fill]alignment][sign or separator][#][0][width][.precision][conversion]]}</code>. */
final class BraceTemplate {
    private static final int MAX_DIGITS = 10;
    private static final String ALIGNMENTS = "<>^=";

    private final TextCursor cursor;
    private final TemplateArguments arguments;

    private BraceTemplate(String template, TemplateArguments arguments) {
        cursor = new TextCursor(template);
        this.arguments = arguments;
    }

    static String fill(String template, TemplateArguments arguments) {
        BraceTemplate reader = new BraceTemplate(template, arguments);
        StringBuilder result = new StringBuilder();
        while (!reader.cursor.atEnd()) {
            char next = reader.cursor.next();
            if ((next != '{' && next != '}') || reader.cursor.accept(next)) {
                result.append(next);
            } else if (next == '{') {
                result.append(reader.field());
                WorkingMemory.requireRoomForText(result.length());
            } else {
                throw malformed();
            }
        }
        return result.toString();
    }

    private String field() {
        int position = arguments.take(cursor.number(MAX_DIGITS));
        Object value = arguments.value(position);
        FieldLayout layout = new FieldLayout();
        if (cursor.accept(':')) {
            readLayout(layout);
        }
        close();
        Type type = arguments.type(position);
        if (value instanceof String && (!layout.plus.isEmpty() || layout.alternative || layout.alignment == '=')) {
            throw Failures.invalid("A sign, # and leading zeros in a template apply only to numbers.");
        }
        if ((type == BOOLEAN || type == UHUGEINT || type.isUnsigned()) && !layout.plus.isEmpty()) {
            throw Failures.invalid("A sign in a template does not apply to a " + type + ".");
        }
        if ((value instanceof BigInteger || value instanceof Boolean) && layout.precision >= 0) {
            throw Failures.invalid("A precision in a template does not apply to an integer. Cast it to DOUBLE.");
        }
        if (value instanceof Boolean truth) {
            return layout.conversion == FieldLayout.UNSPECIFIED
                    ? layout.text(truth.toString())
                    : layout.integer(truth ? BigInteger.ONE : BigInteger.ZERO);
        }
        return value instanceof BigInteger integer
                ? layout.integer(integer)
                : value instanceof Double real ? layout.real(real) : layout.text((String) value);
    }

    private void readLayout(FieldLayout layout) {
        readAlignment(layout);
        if (cursor.accept('t')) {
            layout.separator = cursor.atEnd() ? "" : Character.toString(cursor.next());
        } else if ("+- ,_'".indexOf(cursor.peek()) >= 0) {
            String mark = Character.toString(cursor.next());
            layout.plus = "+ ".contains(mark) ? mark : "";
            layout.separator = ",_'".contains(mark) ? mark : "";
        }
        layout.alternative = cursor.accept('#');
        if (cursor.accept('0')) {
            layout.fill = '0';
            layout.alignment = '=';
        }
        layout.setWidth(cursor.atDigit() || cursor.peek() == '{' ? size() : 0);
        if (cursor.accept('.')) {
            layout.setPrecision(size());
        }
        if (!cursor.atEnd() && cursor.peek() != '}') {
            layout.conversion = cursor.next();
        }
    }

    private void readAlignment(FieldLayout layout) {
        int start = cursor.position();
        char first = cursor.atEnd() ? '}' : cursor.next();
        if (first != '}' && first != '{' && ALIGNMENTS.indexOf(cursor.peek()) >= 0) {
            layout.fill = first;
            layout.alignment = cursor.next();
        } else if (ALIGNMENTS.indexOf(first) >= 0) {
            layout.alignment = first;
        } else {
            cursor.moveTo(start);
        }
    }

    private long size() {
        long size = cursor.number(MAX_DIGITS);
        if (size < 0 && cursor.accept('{')) {
            size = arguments.size(arguments.take(cursor.number(MAX_DIGITS)));
            close();
        }
        if (size < 0) {
            throw malformed();
        }
        return size;
    }

    private void close() {
        if (!cursor.accept('}')) {
            throw malformed();
        }
    }

    private static QueryException malformed() {
        return Failures.invalid(
                "The template of format is malformed. A field is like {}, {0} or {:>8.2f}, and {{ and }} stand for"
                        + " braces.");
    }
}
