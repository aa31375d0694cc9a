package dev.gluejdbc.optimizer.tree;

import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What is read of a value.
 *
 * @param inner unless it is read whole, what is read of each part that is read at all: a struct's members by their
 *     indexes, or at 0 the elements of a list or the entries of a map
 */
record Parts(boolean whole, Map<Integer, Parts> inner) {
    static final Parts ALL = new Parts(true, Map.of());

    /** Only whether it is NULL, and how long it is. */
    static final Parts SHAPE = new Parts(false, Map.of());

    static Parts of(int index, Parts parts) {
        return new Parts(false, Map.of(index, parts));
    }

    Parts at(int index) {
        return whole ? ALL : inner.getOrDefault(index, SHAPE);
    }

    static Parts union(List<Parts> all) {
        if (all.size() == 1) {
            return all.get(0);
        }
        if (all.stream().anyMatch(Parts::whole)) {
            return ALL;
        }
        Map<Integer, List<Parts>> byIndex = new HashMap<>();
        all.forEach(each -> each.inner.forEach((index, parts) ->
                byIndex.computeIfAbsent(index, unused -> new ArrayList<>()).add(parts)));
        Map<Integer, Parts> inner = new HashMap<>();
        byIndex.forEach((index, parts) -> inner.put(index, union(parts)));
        return new Parts(false, inner);
    }

    /** The type without the members that are not read. A map keeps its keys, and a struct at least its first member. */
    Type cut(Type type) {
        if (type instanceof ListType list) {
            return new ListType(at(0).cut(list.element()));
        }
        if (type instanceof MapType map) {
            return new MapType(map.key(), at(0).at(1).cut(map.value()));
        }
        if (whole || !(type instanceof StructType struct) || struct.isUnnamed()) {
            return type;
        }
        List<StructType.Member> members = struct.members();
        return new StructType(IntStream.range(0, members.size())
                .filter(index -> inner.isEmpty() ? index == 0 : inner.containsKey(index))
                .mapToObj(index -> new StructType.Member(
                        members.get(index).name(),
                        at(index).cut(members.get(index).type())))
                .toList());
    }
}
