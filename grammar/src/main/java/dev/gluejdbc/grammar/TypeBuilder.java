package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar.DimensionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TimeZoneContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TypeContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TypeNameContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TypeParameterContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds the syntax of types. */
final class TypeBuilder {
    private TypeBuilder() {}

    static TypeSyntax build(TypeContext type) {
        return build(type, 0);
    }

    private static TypeSyntax build(TypeContext type, int outerDepth) {
        Position position = Tokens.position(type);
        int depth = outerDepth + 1 + type.dimension().size();
        if (depth > SqlParser.MAX_DEPTH) {
            throw SyntaxException.tooDeep(position);
        }
        TypeSyntax built = element(type, depth);
        for (DimensionContext dimension : type.dimension()) {
            built = new TypeSyntax(
                    TypeSyntax.LIST,
                    dimension.NUMBER() == null
                            ? List.of()
                            : List.of(Tokens.wholeNumber(dimension.NUMBER().getSymbol(), "an array's size")),
                    List.of(new TypeSyntax.Part("", built)),
                    position);
        }
        return built;
    }

    private static TypeSyntax element(TypeContext type, int depth) {
        String name = type.typeName() == null ? "INTERVAL" : name(type.typeName(), type.timeZone());
        List<Integer> modifiers = new ArrayList<>();
        List<TypeSyntax.Part> parts = new ArrayList<>();
        for (TypeParameterContext parameter : type.typeParameter()) {
            if (parameter.type() != null) {
                parts.add(new TypeSyntax.Part(
                        parameter.label() == null ? "" : Tokens.text(parameter.label()),
                        build(parameter.type(), depth)));
                continue;
            }
            if (parameter.NUMBER() == null) {
                throw SyntaxException.unsupported(
                        Tokens.position(type), "The type " + name.toUpperCase(Locale.ROOT) + "(...)");
            }
            modifiers.add(Tokens.wholeNumber(parameter.getStart(), "a type's size"));
        }
        return new TypeSyntax(name, List.copyOf(modifiers), List.copyOf(parts), Tokens.position(type));
    }

    static String name(TypeNameContext name, @Nullable TimeZoneContext zone) {
        String words = Tokens.text(name.identifier())
                + (name.PRECISION() != null || name.VARYING() != null ? " " + Tokens.text(name.getStop()) : "");
        return zone == null ? words : words + (zone.WITH() != null ? " WITH TIME ZONE" : " WITHOUT TIME ZONE");
    }
}
