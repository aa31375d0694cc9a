package dev.gluejdbc.function.json;

import dev.gluejdbc.error.Checkpoint;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Whether one document has all that another has: an array each of its elements, and an object each of its members.
 *
 * @param members an object's by name, and null for any other value
 * @param order of the values that are neither
 */
record Containment<T>(
        Function<T, List<T>> children,
        Predicate<T> isArray,
        Function<T, @Nullable Map<String, T>> members,
        Comparator<T> order) {
    /** At any depth. */
    boolean within(T haystack, T needle) {
        if (covers(haystack, needle)) {
            return true;
        }
        for (T child : children.apply(haystack)) {
            if (within(child, needle)) {
                return true;
            }
        }
        return false;
    }

    private boolean covers(T value, T needle) {
        Checkpoint.pass();
        if (isArray.test(value) || isArray.test(needle)) {
            return isArray.test(value)
                    && isArray.test(needle)
                    && coversElements(children.apply(value), children.apply(needle));
        }
        Map<String, T> held = members.apply(value);
        Map<String, T> wanted = members.apply(needle);
        if (held == null || wanted == null) {
            return held == null && wanted == null && order.compare(value, needle) == 0;
        }
        for (Map.Entry<String, T> member : wanted.entrySet()) {
            T found = held.get(member.getKey());
            if (found == null || !covers(found, member.getValue())) {
                return false;
            }
        }
        return true;
    }

    /** Plain elements are looked up in a set, so two long arrays of them do not take quadratic time. */
    private boolean coversElements(List<T> held, List<T> wanted) {
        Set<T> plain = new TreeSet<>(order);
        for (T element : held) {
            Checkpoint.pass();
            if (isPlain(element)) {
                plain.add(element);
            }
        }
        for (T needle : wanted) {
            Checkpoint.pass();
            boolean found = isPlain(needle) && plain.contains(needle);
            for (int index = 0; !found && index < held.size(); index++) {
                found = covers(held.get(index), needle);
            }
            if (!found) {
                return false;
            }
        }
        return true;
    }

    private boolean isPlain(T value) {
        return !isArray.test(value) && members.apply(value) == null;
    }
}
