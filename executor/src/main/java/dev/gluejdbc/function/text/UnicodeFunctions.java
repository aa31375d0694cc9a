package dev.gluejdbc.function.text;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Type;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Functions that see graphemes, which are what a reader takes for one character, or the accents in them. */
public final class UnicodeFunctions {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final List<Type> ONE = List.of(VARCHAR);
    private static final List<Type> COUNTED = List.of(VARCHAR, BIGINT);

    private static final long MAX_SORTING_STEPS = 50_000_000;

    private UnicodeFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar("reverse", "In reverse order, keeping accents with their letters.", "reverse('hello')")
                .add(ONE, VARCHAR, boxed(UnicodeFunctions::reverse))
                .inTrino(call -> TrinoGraphemes.reverse(call));
        functions
                .scalar("length_grapheme", "The number of graphemes.", "length_grapheme('e' || chr(769))")
                .add(ONE, BIGINT, boxed(row -> (long) graphemes(row).size()));
        functions
                .scalar("left_grapheme", "The first n graphemes, or all but the last -n.", "left_grapheme('héllo', 2)")
                .add(COUNTED, VARCHAR, boxed(row -> {
                    List<String> all = graphemes(row);
                    return part(all, 0, row.getLong(1) + (row.getLong(1) < 0 ? all.size() : 0));
                }));
        functions
                .scalar(
                        "right_grapheme",
                        "The last n graphemes, or all but the first -n.",
                        "right_grapheme('héllo', 2)")
                .add(COUNTED, VARCHAR, boxed(row -> {
                    List<String> all = graphemes(row);
                    long count = SliceFunctions.clamp(row.getLong(1));
                    return part(all, (count < 0 ? 0 : all.size()) - count, all.size());
                }));
        functions
                .scalar(
                        "substring_grapheme",
                        "Like substring, counting graphemes.",
                        "substring_grapheme('héllo', 2, 3)")
                .add(COUNTED, VARCHAR, boxed(row -> substring(row, 2 * SliceFunctions.FAR)))
                .add(
                        List.of(VARCHAR, BIGINT, BIGINT),
                        VARCHAR,
                        boxed(row -> substring(row, SliceFunctions.clamp(row.getLong(2)))));
        functions
                .scalar("nfc_normalize", "In Unicode's composed normal form.", "nfc_normalize('e' || chr(769))")
                .add(ONE, VARCHAR, boxed(row -> composed(row.getString(0))))
                .inTrino("normalize({0}, NFC)");
        functions
                .scalar("strip_accents", "Without accents and other marks.", "strip_accents('Mühle')")
                .add(
                        ONE,
                        VARCHAR,
                        boxed(row -> composed(MARKS.matcher(normalize(row.getString(0), Normalizer.Form.NFD))
                                .replaceAll(""))))
                .inTrino("normalize(regexp_replace(normalize({0}, NFD), '\\p{M}+'), NFC)");
    }

    private static String composed(String text) {
        return normalize(text, Normalizer.Form.NFC);
    }

    /** The JDK sorts each run of marks by insertion, and cannot be stopped meanwhile. */
    private static String normalize(String text, Normalizer.Form form) {
        long steps = 0;
        int run = 0;
        for (int position = 0; position < text.length(); position = text.offsetByCodePoints(position, 1)) {
            int kind = Character.getType(text.codePointAt(position));
            run = (kind == Character.NON_SPACING_MARK || kind == Character.COMBINING_SPACING_MARK) ? run + 1 : 0;
            steps += run;
        }
        if (steps > MAX_SORTING_STEPS + text.length()) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "Cannot normalize a text with thousands of accents on one letter. Shorten it first.");
        }
        Checkpoint.pass();
        return Normalizer.normalize(text, form);
    }

    /** In ASCII text every character counts, even the two of a Windows line break. */
    private static List<String> graphemes(Row row) {
        String text = row.getString(0);
        WorkingMemory.requireRoomForObjects(text.length());
        return row.getSlice(0).isAscii()
                ? text.chars().mapToObj(Character::toString).toList()
                : GRAPHEME.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String reverse(Row row) {
        if (row.getSlice(0).isAscii()) {
            return new StringBuilder(row.getString(0)).reverse().toString();
        }
        List<String> all = new ArrayList<>(graphemes(row));
        Collections.reverse(all);
        return String.join("", all);
    }

    private static String substring(Row row, long length) {
        List<String> all = graphemes(row);
        long position = SliceFunctions.clamp(row.getLong(1));
        long anchor = position < 0 ? all.size() + position : position - 1;
        return part(all, Math.min(anchor, anchor + length), Math.max(anchor, anchor + length));
    }

    private static String part(List<String> graphemes, long from, long to) {
        int end = (int) Math.max(0, Math.min(to, graphemes.size()));
        return String.join("", graphemes.subList((int) Math.max(0, Math.min(from, end)), end));
    }
}
