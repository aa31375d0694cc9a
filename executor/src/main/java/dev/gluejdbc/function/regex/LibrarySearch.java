package dev.gluejdbc.function.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.memory.WorkingMemory;

/** Searches one text with RE2/J's matcher, which counts UTF-16 units where we count bytes. */
final class LibrarySearch {
    private final Slice text;
    private final Matcher matcher;

    // One place in the text, by both counts. Searches only move on.
    private int position;
    private int unit;

    LibrarySearch(Pattern pattern, Slice text) {
        this.text = text;
        WorkingMemory.requireRoomForText(text.length());
        StringBuilder units = new StringBuilder(text.length());
        for (int next = 0; next < text.length(); ) {
            Checkpoint.pass();
            int width = Characters.widthAt(text, next);
            units.appendCodePoint(Characters.at(text, next, width));
            next += width;
        }
        matcher = pattern.matcher(new StoppableText(units.toString()));
    }

    /** As {@link Backtracker#find}. */
    boolean find(int from, int[] groups) {
        while (position < from) {
            int width = Characters.widthAt(text, position);
            position += width;
            unit += unitsOf(width);
        }
        if (!matcher.find(unit)) {
            return false;
        }
        for (int group = 0; group < groups.length / 2; group++) {
            groups[2 * group] = positionOf(matcher.start(group));
            groups[2 * group + 1] = positionOf(matcher.end(group));
        }
        return true;
    }

    private int positionOf(int wanted) {
        int found = position;
        for (int next = unit; next < wanted; ) {
            Checkpoint.pass();
            int width = Characters.widthAt(text, found);
            found += width;
            next += unitsOf(width);
        }
        return wanted < 0 ? -1 : found;
    }

    private static int unitsOf(int width) {
        return width < 4 ? 1 : 2;
    }
}
