package dev.gluejdbc.function.regex;

import com.google.re2j.Pattern;
import com.google.re2j.ProgramView;
import com.google.re2j.ProgramView.Kind;
import dev.gluejdbc.error.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A pattern as instructions, which refer to each other by their places. A text matches if some way leads to the end. */
final class Program {
    private final Instruction[] instructions;
    private final int start;
    private final boolean isAnchored;

    Program(Pattern pattern) {
        ProgramView view = new ProgramView(pattern);
        instructions = new Instruction[view.size()];
        Arrays.setAll(
                instructions,
                place -> new Instruction(view.kind(place), view.next(place), view.argument(place), view.ranges(place)));
        start = view.start();
        isAnchored = reach(Boundaries.ALL & ~Boundaries.TEXT_START, start).length == 0;
    }

    Instruction[] instructions() {
        return instructions;
    }

    int start() {
        return start;
    }

    /** Whether a match can begin only where the text does. */
    boolean isAnchored() {
        return isAnchored;
    }

    /** The instructions that take a character or end a match, to which these lead at a place with such boundaries. */
    Instruction[] reach(int boundaries, int... origins) {
        Checkpoint.pass();
        BitSet seen = new BitSet();
        List<Instruction> reached = new ArrayList<>();
        int[] pending = origins.clone();
        for (int count = origins.length; count > 0; ) {
            int place = pending[--count];
            Instruction instruction = instructions[place];
            if (seen.get(place) || (instruction.kind() == Kind.ASSERT && (instruction.argument() & ~boundaries) != 0)) {
                continue;
            }
            seen.set(place);
            if (instruction.kind() == Kind.CHARACTER || instruction.kind() == Kind.MATCH) {
                reached.add(instruction);
                continue;
            }
            for (int successor : instruction.successors()) {
                pending = count < pending.length ? pending : Arrays.copyOf(pending, 2 * count);
                pending[count++] = successor;
            }
        }
        return reached.toArray(Instruction[]::new);
    }
}
