package dev.gluejdbc.function.cast;

import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Casts to and from text that take no String or box for the common types, as they are commonly written. */
final class PlainText {
    /** What a reader gives for any other spelling, valid or not. */
    private static final long UNUSUAL = Long.MIN_VALUE;

    private static final int MAX_DIGITS = DecimalType.MAX_LONG_PRECISION;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS + 1).toArray();
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 13:45:10".length();
    private static final int MICROSECOND_DIGITS = 6;

    private PlainText() {}

    static Body writer(Type type, ZoneId zone) {
        if (type.form() == Form.LONG && type instanceof DecimalType decimal) {
            return Kernels.texts((row, text) -> ValueText.appendDecimal(text, row.getLong(0), decimal));
        }
        if (type.form() == Form.LONG && type.isInteger()) {
            return Kernels.texts((row, text) -> text.append(row.getLong(0)));
        }
        if (type == SimpleType.DATE) {
            return Kernels.texts((row, text) -> ValueText.appendDate(text, row.getLong(0)));
        }
        if (type == SimpleType.TIMESTAMP) {
            return Kernels.texts((row, text) -> ValueText.appendTimestamp(text, row.getLong(0)));
        }
        return Kernels.boxed(row -> ValueText.format(type, row.getBoxed(0), zone));
    }

    /** @param general reads every spelling, and gives null for text that is no value */
    static Body reader(Type type, Function<String, @Nullable Object> general) {
        Consumer<Row> otherwise = row -> row.setBoxed(general.apply(row.getString(0)));
        if (type.form() == Form.LONG && ExactRange.isExact(type)) {
            ExactRange range = ExactRange.of(type);
            long least = range.min().low();
            long greatest = range.max().low();
            return Kernels.rows(row -> {
                long digits = scaled(row.getSlice(0), range.scale());
                setOr(row, digits >= least && digits <= greatest ? digits : UNUSUAL, otherwise);
            });
        }
        if (type == SimpleType.DOUBLE) {
            return Kernels.rows(row -> readDouble(row, otherwise));
        }
        if (type == SimpleType.DATE) {
            return Kernels.rows(row ->
                    setOr(row, row.getSlice(0).length() == DATE_LENGTH ? date(row.getSlice(0)) : UNUSUAL, otherwise));
        }
        if (type == SimpleType.TIMESTAMP) {
            return Kernels.rows(row -> setOr(row, timestamp(row.getSlice(0)), otherwise));
        }
        return type == SimpleType.JSON ? jsonReader(otherwise) : Kernels.boxed(row -> general.apply(row.getString(0)));
    }

    private static Body jsonReader(Consumer<Row> otherwise) {
        return Kernels.perThread(() -> {
            JsonScanner scanner = new JsonScanner();
            return Kernels.rows(row -> {
                if (scanner.scan(row.getSlice(0))) {
                    row.setToArgument(0);
                } else {
                    otherwise.accept(row);
                }
            });
        });
    }

    private static void setOr(Row row, long value, Consumer<Row> otherwise) {
        if (value == UNUSUAL) {
            otherwise.accept(row);
        } else {
            row.setLong(value);
        }
    }

    /** The quotient of two exact doubles is rounded once, and so is the nearest to what was written. */
    private static void readDouble(Row row, Consumer<Row> otherwise) {
        Slice text = row.getSlice(0);
        int scale = Math.max(0, text.length() - 1 - endOfDigits(text, isNegative(text) ? 1 : 0));
        long digits = scaled(text, scale);
        if (digits == UNUSUAL || Math.abs(digits) > MAX_EXACT_DOUBLE) {
            otherwise.accept(row);
        } else {
            row.setDouble((double) digits / (double) POWERS_OF_TEN[scale]);
        }
    }

    /** A number such as {@code -12.5} times a power of ten, where that needs no rounding and is no negative zero. */
    private static long scaled(Slice text, int scale) {
        int first = isNegative(text) ? 1 : 0;
        int point = endOfDigits(text, first);
        boolean hasPoint = point < text.length();
        if (point == first || point - first > MAX_DIGITS - scale || (hasPoint && text.byteAt(point) != '.')) {
            return UNUSUAL;
        }
        long fraction = hasPoint ? fraction(text, point + 1, scale) : 0;
        long magnitude = digits(text, first, point) * POWERS_OF_TEN[scale] + fraction;
        return fraction < 0 || (first > 0 && magnitude == 0) ? UNUSUAL : first > 0 ? -magnitude : magnitude;
    }

    /** From the first ten bytes. */
    private static long date(Slice text) {
        long year = digits(text, 0, 4);
        long month = digits(text, 5, 7);
        long day = digits(text, 8, 10);
        return text.byteAt(4) == '-' && text.byteAt(7) == '-' && year > 0 && Dates.exists(year, month, day)
                ? Dates.of(year, (int) month, (int) day)
                : UNUSUAL;
    }

    private static long timestamp(Slice text) {
        if (text.length() < TIMESTAMP_LENGTH
                || (text.byteAt(DATE_LENGTH) != ' ' && text.byteAt(DATE_LENGTH) != 'T')
                || text.byteAt(13) != ':'
                || text.byteAt(16) != ':') {
            return UNUSUAL;
        }
        long days = date(text);
        long hour = digits(text, 11, 13);
        long minute = digits(text, 14, 16);
        long second = digits(text, 17, 19);
        long fraction = text.length() == TIMESTAMP_LENGTH
                ? 0
                : text.byteAt(TIMESTAMP_LENGTH) == '.' ? fraction(text, TIMESTAMP_LENGTH + 1, MICROSECOND_DIGITS) : -1;
        return days == UNUSUAL || (hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 || second > 59
                ? UNUSUAL
                : Dates.timestamp(
                        days, ((hour * 60 + minute) * 60 + second) * Dates.MICROSECONDS_PER_SECOND + fraction);
    }

    /** The rest of the text, filled up with zeros to so many digits; negative unless it is one to that many digits. */
    private static long fraction(Slice text, int from, int scale) {
        int count = text.length() - from;
        return count == 0 || count > scale ? -1 : digits(text, from, text.length()) * POWERS_OF_TEN[scale - count];
    }

    /** -1 unless all are digits. */
    private static long digits(Slice text, int from, int to) {
        long value = 0;
        for (int position = from; position < to; position++) {
            if (!isDigit(text.byteAt(position))) {
                return -1;
            }
            value = 10 * value + text.byteAt(position) - '0';
        }
        return value;
    }

    private static int endOfDigits(Slice text, int from) {
        int end = from;
        while (end < text.length() && isDigit(text.byteAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isNegative(Slice text) {
        return text.length() > 0 && text.byteAt(0) == '-';
    }

    private static boolean isDigit(byte next) {
        return next >= '0' && next <= '9';
    }
}
