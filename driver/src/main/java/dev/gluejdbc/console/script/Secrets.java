package dev.gluejdbc.console.script;

import java.util.regex.Pattern;

/** Tells which text must not reach a file or a log. It goes by the words, since a mistyped statement has no syntax. */
public final class Secrets {
    private static final Pattern SIGNS = Pattern.compile(
            String.join(
                    "|",
                    "secret|passw|pwd|token|credential|proxy|key_?id|external_?id|mfa_?code",
                    "(?:access|api|private|encryption)_?key",
                    // Their values can be anything, under any name.
                    "\\b(?:attach\\b[^(;]{0,1000}+\\(|variable\\b)",
                    // The id of an AWS key, a URL's password, and the query of a presigned URL.
                    "(?-i:A[KS]IA[A-Z0-9]{16})",
                    "://[^\\s/@:]*+:[^\\s@']{0,200}+@",
                    "[^\\s']\\?[\\w-]++="),
            Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    public static boolean mayBeIn(String text) {
        return SIGNS.matcher(text).find();
    }
}
