package dev.gluejdbc.function.text;

import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;

import dev.gluejdbc.function.cast.TextCursor;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Type;
import java.math.BigInteger;

/** Reads the fields of {@code printf}: {@code %[number$][flags][width][.precision][length]conversion}. */
final class PrintfTemplate {
    private static final int MAX_DIGITS = 10;

    private final TextCursor cursor;
    private final TemplateArguments arguments;

    private PrintfTemplate(String template, TemplateArguments arguments) {
        cursor = new TextCursor(template);
        this.arguments = arguments;
    }

    static String fill(String template, TemplateArguments arguments) {
        PrintfTemplate reader = new PrintfTemplate(template, arguments);
        StringBuilder result = new StringBuilder();
        while (!reader.cursor.atEnd()) {
            result.append(reader.cursor.take(next -> next != '%'));
            if (reader.cursor.accept('%')) {
                result.append(reader.cursor.accept('%') ? "%" : reader.field());
                WorkingMemory.requireRoomForText(result.length());
            }
        }
        return result.toString();
    }

    private String field() {
        FieldLayout layout = new FieldLayout();
        layout.alignment = '>';
        long number = argumentNumber();
        String flags = cursor.take(next -> "-+ #0,'_".indexOf(next) >= 0);
        flags.chars()
                .filter(flag -> ",'_".indexOf(flag) >= 0)
                .forEach(flag -> layout.separator = Character.toString(flag));
        layout.plus = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        layout.alternative = flags.contains("#");
        long width = cursor.accept('*')
                ? arguments.size(arguments.take(argumentNumber()))
                : Math.max(0, cursor.number(MAX_DIGITS));
        layout.setWidth(Math.abs(width));
        if (flags.contains("-") || width < 0) {
            layout.alignment = '<';
        }
        boolean barePoint = false;
        if (cursor.accept('.')) {
            barePoint = !cursor.atDigit() && cursor.peek() != '*';
            layout.setPrecision(
                    cursor.accept('*')
                            ? arguments.size(arguments.take(argumentNumber()))
                            : Math.max(0, cursor.number(MAX_DIGITS)));
        }
        int position = arguments.take(number);
        String length = cursor.take(next -> "hljztL".indexOf(next) >= 0);
        if (cursor.atEnd()) {
            throw Failures.invalid("The template of printf ends inside a field. Write %% for a percent sign.");
        }
        layout.conversion = cursor.next();
        Object value = arguments.value(position);
        if (flags.contains("0") && !(value instanceof String)) {
            layout.fill = '0';
            layout.alignment = '=';
        }
        if (value instanceof Boolean truth) {
            value = layout.conversion == 's' ? truth.toString() : truth ? BigInteger.ONE : BigInteger.ZERO;
        }
        if (value instanceof BigInteger integer) {
            layout.separator = barePoint ? "." : layout.separator;
            return integer(layout, integer, bits(length, arguments.type(position)), arguments.type(position));
        }
        return value instanceof Double real ? layout.real(real) : layout.text((String) value);
    }

    /** From 0, if digits and a dollar sign come next; otherwise -1. */
    private long argumentNumber() {
        int start = cursor.position();
        long number = cursor.number(MAX_DIGITS);
        if (number > 0 && cursor.accept('$')) {
            return number - 1;
        }
        cursor.moveTo(start);
        return -1;
    }

    private static int bits(String length, Type type) {
        if (length.startsWith("h")) {
            return length.equals("h") ? Short.SIZE : Byte.SIZE;
        }
        return length.isEmpty() && (type == HUGEINT || type == UHUGEINT) ? 2 * Long.SIZE : Long.SIZE;
    }

    /** Unsigned conversions show the two's complement. */
    private static String integer(FieldLayout layout, BigInteger value, int bits, Type type) {
        BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
        BigInteger shown = value.mod(modulus);
        boolean signed = "uxXobBc".indexOf(layout.conversion) < 0;
        if (signed && shown.testBit(bits - 1) && (bits < Long.SIZE || (type != UBIGINT && type != UHUGEINT))) {
            shown = shown.subtract(modulus);
        }
        if (layout.conversion == 'c') {
            if (shown.byteValue() < 0) {
                throw Failures.invalid("%c writes one ASCII character. Use chr for any other.");
            }
            layout.conversion = 's';
            return layout.text(Character.toString(shown.byteValue()));
        }
        layout.conversion = layout.conversion == 'i' || layout.conversion == 'u' ? 'd' : layout.conversion;
        layout.alternative &= shown.signum() != 0;
        return layout.integer(shown);
    }
}
