package dev.gluejdbc.function.regex;

import com.google.re2j.Pattern;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.Bytes;
import org.jspecify.annotations.Nullable;

/** Looks for one pattern in one text after another, with the cheapest means for each question. Positions count bytes. */
final class Search {
    private final Pattern pattern;
    private final Program program;
    private final Slice required;
    private final int[] groups;

    // Each is made when it is first needed.
    private @Nullable Automaton anywhere;
    private @Nullable Automaton whole;
    private @Nullable Backtracker backtracker;

    private Slice text = new Slice();
    /** Takes over for the rest of a text that has been too much for the backtracker. */
    private @Nullable LibrarySearch library;

    Search(Pattern pattern) {
        this.pattern = pattern;
        program = new Program(pattern);
        // An anchored pattern mostly fails within a few characters, before a search would.
        String literal = program.isAnchored() ? "" : RequiredText.of(program);
        // The replacement character also matches bytes that are not UTF-8.
        required = Slice.of(literal.indexOf(Characters.REPLACEMENT) < 0 ? literal : "");
        groups = new int[2 * (pattern.groupCount() + 1)];
    }

    boolean occursIn(Slice candidate) {
        if (anywhere == null) {
            anywhere = new Automaton(program, false);
        }
        return candidate.indexOf(required, 0) >= 0 && anywhere.accepts(candidate);
    }

    boolean matches(Slice candidate) {
        if (whole == null) {
            whole = new Automaton(program, true);
        }
        return candidate.indexOf(required, 0) >= 0 && whole.accepts(candidate);
    }

    boolean findFirst(Slice next) {
        text = next;
        library = null;
        return findNext(0);
    }

    /** Goes on in the same text, from a position that is no earlier than the last one. */
    boolean findNext(int from) {
        if (text.indexOf(required, from) < 0) {
            return false;
        }
        if (backtracker == null) {
            backtracker = new Backtracker(program);
        }
        if (library == null) {
            Backtracker.Outcome outcome = backtracker.find(text, from, groups);
            if (outcome != Backtracker.Outcome.TOO_LONG) {
                return outcome == Backtracker.Outcome.FOUND;
            }
            library = new LibrarySearch(pattern, text);
        }
        return library.find(from, groups);
    }

    /** Of a group of the last match, where 0 is all of it; -1 if the group took no part. */
    int start(int group) {
        return groups[2 * group];
    }

    int end(int group) {
        return groups[2 * group + 1];
    }

    /** Where to look for the next match: past this one, and in any case further on. */
    int resumption() {
        return end(0) > start(0) ? end(0) : Characters.after(text, end(0));
    }

    /** A copy of a group of the last match; null if it took no part. */
    @Nullable
    Bytes group(int group) {
        return start(group) < 0 ? null : text.toBytes(start(group), end(group));
    }
}
