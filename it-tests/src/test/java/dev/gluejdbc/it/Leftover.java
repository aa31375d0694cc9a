package dev.gluejdbc.it;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the part of an error that names what a failed statement has left, as a user would. */
final class Leftover {
    private static final Pattern OTHERS =
            Pattern.compile("others below s3://[^/]+/(\\S+) whose names start with ([^.]+)");

    private Leftover() {}

    static boolean isNamed(String key, String message) {
        int start = message.indexOf("could not be removed");
        if (start < 0) {
            return false;
        }
        Matcher others = OTHERS.matcher(message);
        return message.indexOf(key, start) >= 0
                || (others.find() && key.startsWith(others.group(1) + "/") && key.contains("/" + others.group(2)));
    }
}
