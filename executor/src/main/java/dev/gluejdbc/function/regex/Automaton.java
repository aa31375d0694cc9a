package dev.gluejdbc.function.regex;

import com.google.re2j.ProgramView.Kind;
import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.function.loop.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Tells whether a text matches, with one look into a table for each character. A state is the set of instructions that
 * all ways have come to. There can be exponentially many, so each is made when a text first needs it, and all are
 * forgotten when they fill their memory.
 */
final class Automaton {
    private static final int MAX_BYTES = 1 << 20;
    private static final int STATE_BYTES = 128;
    private static final int BYTES_BETWEEN_CHECKPOINTS = 1 << 20;

    // Any other entry of the table is the next state, as the index at which its row starts.
    private static final int UNKNOWN = -1;
    private static final int MATCHED = -2;
    private static final int FAILED = -3;
    private static final int FIRST = 0;

    /** @param before the {@linkplain Boundaries#representative kind} of the last character */
    private record State(BitSet places, int before) {}

    private final Program program;
    private final boolean isWhole;
    private final boolean hasAssertions;

    /** A column is for neighboring characters that no instruction tells apart, and this is the first of each. */
    private final int[] columnStarts;

    private final int[] asciiColumns = new int[Characters.ASCII];
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();
    private int[] table = {};
    private long bytes;

    /** @param isWhole whether a match must be all of the text */
    Automaton(Program program, boolean isWhole) {
        this.program = program;
        this.isWhole = isWhole;
        hasAssertions = Arrays.stream(program.instructions()).anyMatch(each -> each.kind() == Kind.ASSERT);
        columnStarts = columnStarts();
        Arrays.setAll(asciiColumns, this::columnOf);
        startAfresh();
    }

    boolean accepts(Slice text) {
        byte[] data = text.data();
        int end = text.start() + text.length();
        int index = text.start();
        int state = FIRST;
        while (index < end) {
            int[] known = table;
            int stop = index + Math.min(end - index, BYTES_BETWEEN_CHECKPOINTS);
            int next = UNKNOWN;
            while (index < stop && data[index] >= 0 && (next = known[state + asciiColumns[data[index]]]) >= 0) {
                state = next;
                index++;
            }
            if (next < UNKNOWN) {
                return next == MATCHED;
            }
            if (index < end) {
                Checkpoint.pass();
                int width = Characters.widthAt(text, index - text.start());
                state = follow(state, columnOf(Characters.at(text, index - text.start(), width)));
                if (state < 0) {
                    return state == MATCHED;
                }
                index += width;
            }
        }
        return follow(state, columnOf(Boundaries.NO_CHARACTER)) == MATCHED;
    }

    private int follow(int row, int column) {
        int next = table[row + column];
        return next == UNKNOWN ? learn(row, column) : next;
    }

    private int learn(int known, int column) {
        State state = states.get(known / columnStarts.length);
        if (bytes > MAX_BYTES) {
            startAfresh();
        }
        int row = rowOf(state);
        int next = successor(state, columnStarts[column]);
        table[row + column] = next;
        return next;
    }

    private int successor(State state, int character) {
        boolean isEnd = character == Boundaries.NO_CHARACTER;
        BitSet places = new BitSet();
        for (Instruction reached : program.reach(
                Boundaries.between(state.before(), character),
                state.places().stream().toArray())) {
            if (reached.kind() == Kind.MATCH && (isEnd || !isWhole)) {
                return MATCHED;
            }
            if (reached.takes(character)) {
                places.set(reached.next());
            }
        }
        if (!isWhole && !program.isAnchored()) {
            places.set(program.start());
        }
        return isEnd || places.isEmpty() ? FAILED : rowOf(state(places, character));
    }

    private State state(BitSet places, int before) {
        return new State(places, hasAssertions ? Boundaries.representative(before) : Boundaries.NO_CHARACTER);
    }

    private int rowOf(State state) {
        return rows.computeIfAbsent(state, added -> {
            int row = states.size() * columnStarts.length;
            int end = row + columnStarts.length;
            table = end <= table.length ? table : Arrays.copyOf(table, Math.max(end, 2 * row));
            Arrays.fill(table, row, end, UNKNOWN);
            states.add(added);
            bytes += STATE_BYTES + added.places().size() / Byte.SIZE + (long) columnStarts.length * Integer.BYTES;
            return row;
        });
    }

    private void startAfresh() {
        states.clear();
        rows.clear();
        bytes = 0;
        BitSet start = new BitSet();
        start.set(program.start());
        rowOf(state(start, Boundaries.NO_CHARACTER));
    }

    private int columnOf(int character) {
        int found = Arrays.binarySearch(columnStarts, character);
        return found >= 0 ? found : ~found - 1;
    }

    private int[] columnStarts() {
        BitSet starts = new BitSet();
        Arrays.stream(program.instructions())
                .map(Instruction::ranges)
                .distinct()
                .forEach(ranges -> {
                    for (int index = 0; index < ranges.length; index += 2) {
                        starts.set(ranges[index]);
                        // No column is needed past the last character.
                        starts.set((ranges[index + 1] + 1) % (Character.MAX_CODE_POINT + 1));
                    }
                });
        for (int character = 1; hasAssertions && character < Characters.ASCII; character++) {
            if (Boundaries.representative(character) != Boundaries.representative(character - 1)) {
                starts.set(character);
            }
        }
        starts.set(0);
        return IntStream.concat(IntStream.of(Boundaries.NO_CHARACTER), starts.stream())
                .toArray();
    }
}
