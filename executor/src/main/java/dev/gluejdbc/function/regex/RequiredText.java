package dev.gluejdbc.function.regex;

import com.google.re2j.ProgramView.Kind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.stream.IntStream;

/** Finds the longest literal that every match holds. A text is searched for it far sooner than a program is run. */
final class RequiredText {
    /** A search may compare so many at each position. */
    private static final int MAX_LENGTH = 32;

    private RequiredText() {}

    /** Empty if there is none. */
    static String of(Program program) {
        Instruction[] instructions = program.instructions();
        int[] way = someWay(program);
        BitSet unavoidable = unavoidable(instructions, way);
        String longest = "";
        StringBuilder run = new StringBuilder();
        for (int step = 0; step < way.length; step++) {
            Instruction instruction = instructions[way[step]];
            if (instruction.isLiteral() && unavoidable.get(step) && run.length() < MAX_LENGTH) {
                run.appendCodePoint(instruction.ranges()[0]);
                longest = run.length() >= longest.length() ? run.toString() : longest;
            } else if (instruction.kind() == Kind.CHARACTER || instruction.kind() == Kind.FORK) {
                run.setLength(0);
            }
        }
        return longest;
    }

    /** The places on one way from the start to a match; none if there is no such way. */
    private static int[] someWay(Program program) {
        Instruction[] instructions = program.instructions();
        int[] cameFrom = new int[instructions.length];
        Arrays.fill(cameFrom, -1);
        Deque<Integer> pending = new ArrayDeque<>();
        pending.add(program.start());
        while (!pending.isEmpty()) {
            int place = pending.remove();
            if (instructions[place].kind() == Kind.MATCH) {
                int[] backwards = IntStream.iterate(place, each -> each >= 0, each -> cameFrom[each])
                        .toArray();
                return IntStream.rangeClosed(1, backwards.length)
                        .map(step -> backwards[backwards.length - step])
                        .toArray();
            }
            for (int successor : instructions[place].successors()) {
                if (cameFrom[successor] < 0 && successor != program.start()) {
                    cameFrom[successor] = place;
                    pending.add(successor);
                }
            }
        }
        return new int[0];
    }

    /** The steps of the way that no detour from an earlier step passes by. */
    private static BitSet unavoidable(Instruction[] instructions, int[] way) {
        int[] stepAt = new int[instructions.length];
        BitSet seen = new BitSet();
        for (int step = 0; step < way.length; step++) {
            stepAt[way[step]] = step;
            seen.set(way[step]);
        }
        BitSet unavoidable = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>();
        int farthest = 0;
        for (int step = 0; step < way.length; step++) {
            unavoidable.set(step, farthest <= step);
            pending.add(way[step]);
            while (!pending.isEmpty()) {
                for (int successor : instructions[pending.remove()].successors()) {
                    farthest = Math.max(farthest, stepAt[successor]);
                    if (!seen.get(successor)) {
                        seen.set(successor);
                        pending.add(successor);
                    }
                }
            }
        }
        return unavoidable;
    }
}
