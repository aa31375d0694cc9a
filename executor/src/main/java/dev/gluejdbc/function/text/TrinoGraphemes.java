package dev.gluejdbc.function.text;

import dev.gluejdbc.trino.TrinoCall;

/** Trino reverses code points, and its patterns know no graphemes. So the common ones are spelled out, and the others fail. */
final class TrinoGraphemes {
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

    private TrinoGraphemes() {}

    static String reverse(TrinoCall call) {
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
}
