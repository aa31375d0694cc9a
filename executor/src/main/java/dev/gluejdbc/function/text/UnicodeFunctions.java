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
import dev.gluejdbc.trino.TrinoCall;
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

    /** What clings to the character before it: accents, skin tones, and the tags of regional flags. */
    private static final String EXTENDING = "[\\p{M}\\x{200C}\\x{1F3FB}-\\x{1F3FF}\\x{E0020}-\\x{E007F}]";

    /** The emoji that are in use around a joiner. */
    private static final String PICTURE =
            "[\\x{2194}-\\x{2199}\\x{2614}-\\x{2685}\\x{2690}-\\x{2705}\\x{2708}\\x{2744}\\x{2764}\\x{27A1}\\x{2B1B}"
                    + "\\x{1F300}-\\x{1F3FA}\\x{1F400}-\\x{1F53D}\\x{1F546}-\\x{1F64F}\\x{1F680}-\\x{1F6FF}\\x{1F7E0}-\\x{1F7EB}\\x{1F90C}-\\x{1F93A}"
                    + "\\x{1F93C}-\\x{1F945}\\x{1F947}-\\x{1FAFF}]";

    private static final String JOINED_PICTURES = "%1$s(?:%2$s*+\\x{200D}%1$s)+".formatted(PICTURE, EXTENDING);

    /** What stands alone even before an accent: controls, and invisible marks such as the soft hyphen. */
    private static final String CONTROL =
            "[\\p{Cc}\\p{Zl}\\p{Zp}\\x{AD}\\x{200B}\\x{200E}\\x{200F}\\x{202A}-\\x{202E}\\x{2060}-\\x{2064}\\x{FEFF}]";

    /** What joins a grapheme by yet other rules: vowel signs, Hangul's letters, and a joiner that is before no letter. */
    private static final String INTRICATE = "\\x{200D}(?![\\p{L}&&[^\\x{2139}]]|\\z)|(?!" + CONTROL + ")"
            + "[\\p{Cf}\\p{Mc}\\x{D4E}\\x{E33}\\x{EB3}\\x{1100}-\\x{11FF}\\x{A960}-\\x{A97F}\\x{D7B0}-\\x{D7FF}\\x{FF9E}\\x{FF9F}"
            + "\\x{10000}-\\x{1EFFF}&&[^\\x{200C}\\x{200D}\\x{E0020}-\\x{E007F}]]";

    private static final long MAX_SORTING_STEPS = 50_000_000;

    private UnicodeFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar("reverse", "In reverse order, keeping accents with their letters.", "reverse('hello')")
                .add(ONE, VARCHAR, boxed(UnicodeFunctions::reverse))
                .inTrino(UnicodeFunctions::reverseInTrino);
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

    /** Trino reverses code points, and its patterns know no graphemes. */
    private static String reverseInTrino(TrinoCall call) {
        String grapheme = "\\r\\n|%s|(?:[\\x{1F1E6}-\\x{1F1FF}]{2}|%s|.)(?:%s|\\x{200D})*"
                .formatted(CONTROL, JOINED_PICTURES, EXTENDING);
        return ("CASE WHEN length({0}) = length(to_utf8({0})) THEN reverse({0}) WHEN regexp_like(regexp_replace({0}, '%s', ' '), '%s') THEN %s"
                        + " ELSE array_join(reverse(regexp_extract_all({0}, '%s')), '') END")
                .formatted(
                        JOINED_PICTURES,
                        INTRICATE,
                        call.fail("Some text has characters that reverse takes only with execution = 'local'."),
                        grapheme);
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
