package dev.gluejdbc.formats.row;

import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.StructVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vector that a parser fills a row at a time: a column's, or one inside it.
 *
 * @param name the column's or the struct member's
 * @param path how messages name it, such as {@code address.town}
 * @param used the type cut down to the struct members that the query reads; null if it reads nothing of this one
 */
public record Destination(
        String name, String path, Type type, @Nullable Type used, FlatVector vector) {
    public Destination element() {
        Type element = ((ListType) type).element();
        return new Destination(
                name,
                path,
                element,
                used instanceof ListType cut ? cut.element() : element,
                ((ListVector) vector).elements());
    }

    public Destination key() {
        Type key = ((MapType) type).key();
        return new Destination(name, path, key, key, entries().member(0));
    }

    public Destination value() {
        Type value = ((MapType) type).value();
        return new Destination(
                name,
                path,
                value,
                used instanceof MapType cut ? cut.value() : value,
                entries().member(1));
    }

    public List<Destination> members() {
        StructType struct = (StructType) type;
        Map<String, Type> usedMembers = new HashMap<>();
        for (StructType.Member member : (used instanceof StructType cut ? cut : struct).members()) {
            usedMembers.put(member.name(), member.type());
        }
        List<Destination> members = new ArrayList<>();
        for (StructType.Member member : struct.members()) {
            members.add(new Destination(
                    member.name(),
                    path + "." + member.name(),
                    member.type(),
                    usedMembers.get(member.name()),
                    ((StructVector) vector).member(members.size())));
        }
        return members;
    }

    private StructVector entries() {
        return (StructVector) ((ListVector) vector).elements();
    }
}
