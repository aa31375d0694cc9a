package dev.gluejdbc.type;

import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Values in a fixed order. Their names keep their case and are matched without regard to it; a TUPLE's are empty. */
public record StructType(List<Member> members) implements Type {
    public record Member(String name, Type type) {}

    public StructType {
        NestingLimit.checkHolding(members.stream().map(Member::type).toList());
    }

    /** The TUPLE of these types. */
    public static StructType unnamed(List<Type> types) {
        return new StructType(types.stream().map(type -> new Member("", type)).toList());
    }

    public boolean isUnnamed() {
        return !members.isEmpty() && members.stream().allMatch(member -> member.name.isEmpty());
    }

    @Override
    public List<Type> parts() {
        return types();
    }

    public List<Type> types() {
        return members.stream().map(Member::type).toList();
    }

    public OptionalInt indexOf(String name) {
        return IntStream.range(0, members.size())
                .filter(index -> members.get(index).name.equalsIgnoreCase(name))
                .findFirst();
    }

    @Override
    public Form form() {
        return Form.STRUCT;
    }

    @Override
    public String toString() {
        boolean isTuple = isUnnamed();
        StringJoiner text = new StringJoiner(", ", isTuple ? "TUPLE(" : "STRUCT(", ")").setEmptyValue("STRUCT");
        for (Member member : members) {
            text.add(isTuple ? member.type.toString() : Identifiers.quote(member.name) + " " + member.type);
        }
        return text.toString();
    }
}
