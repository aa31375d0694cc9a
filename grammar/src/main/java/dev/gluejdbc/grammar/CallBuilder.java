package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.NamedArgument;
import dev.gluejdbc.grammar.ExpressionSyntax.NumberLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Unpacked;
import dev.gluejdbc.grammar.ExpressionSyntax.WindowCall;
import dev.gluejdbc.grammar.generated.SqlGrammar.ArgumentContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.CallContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.InContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PlainContext;
import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds function calls, and turns the standard's keyword forms into plain ones. */
final class CallBuilder {
    private final ExpressionBuilder expressions;

    CallBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    /** {@code owner} is the {@code x} of {@code x.f(y)}. */
    ExpressionSyntax build(Token word, @Nullable ExpressionSyntax owner, CallContext call) {
        ExpressionSyntax plain =
                withoutWindow(Tokens.text(word).toLowerCase(Locale.ROOT), owner, call, Tokens.position(word));
        if (call.OVER() == null && call.NULLS() == null) {
            return plain;
        }
        if (call.OVER() == null || !(plain instanceof FunctionCall function)) {
            throw SyntaxException.malformed(
                    plain.position(), "OVER, IGNORE NULLS and RESPECT NULLS belong to a window function.");
        }
        WindowBuilder windows = expressions.windows();
        return new WindowCall(
                function,
                Optional.ofNullable(call.NULLS()).map(written -> call.IGNORE() != null),
                call.window() != null ? windows.build(call.window()) : windows.find(call.identifier()));
    }

    private ExpressionSyntax withoutWindow(
            String name, @Nullable ExpressionSyntax owner, CallContext call, Position position) {
        if (call.DISTINCT() != null && call.arguments() == null && owner == null) {
            throw SyntaxException.malformed(position, "DISTINCT needs a value, as in count(DISTINCT x).");
        }
        List<ArgumentContext> written =
                call.arguments() == null ? List.of() : call.arguments().argument();
        if (name.equals("position")
                && written.size() == 1
                && written.get(0).expression() instanceof PlainContext plain
                && plain.operand() instanceof InContext in
                && in.NOT() == null) {
            return FunctionCall.of(name, position, expressions.build(in.operand(1)), expressions.build(in.operand(0)));
        }
        List<ExpressionSyntax> arguments = new ArrayList<>();
        if (owner != null) {
            arguments.add(owner);
        }
        for (ArgumentContext argument : written) {
            ExpressionSyntax value = expressions.build(argument.expression());
            arguments.add(
                    argument.label() == null
                            ? value
                            : new NamedArgument(Tokens.text(argument.label()), value, Tokens.position(argument)));
        }
        if (written.size() == 1
                && arguments.get(arguments.size() - 1) instanceof Star star
                && meansNoArgument(star, call)) {
            arguments.remove(arguments.size() - 1);
        }
        if (name.equals("unpack") && arguments.size() == 1) {
            return new Unpacked(arguments.get(0), position);
        }
        if (call.side != null || call.placed != null || call.from != null || call.length != null) {
            return keywordForm(name, arguments, call, position);
        }
        return new FunctionCall(
                call.WITHIN() != null
                        ? orderedSetFunction(name, call, position)
                        : name.equals("count") && arguments.isEmpty() ? "count_star" : name,
                List.copyOf(arguments),
                owner != null,
                call.DISTINCT() != null,
                call.orderBy().isEmpty() ? List.of() : expressions.order(call.orderBy(0)),
                expressions.optional(call.filter),
                position);
    }

    /** As in {@code count(*)}. */
    private static boolean meansNoArgument(Star star, CallContext call) {
        return call.DISTINCT() == null && star.qualifier().isEmpty() && star.isUnmodified();
    }

    /** The aggregate that WITHIN GROUP stands for. Its key is left as the call's ORDER BY. */
    private static String orderedSetFunction(String name, CallContext call, Position position) {
        int arguments =
                call.arguments() == null ? 0 : call.arguments().argument().size();
        if (!name.matches("mode|percentile_(cont|disc)")
                || arguments != (name.equals("mode") ? 0 : 1)
                || call.orderBy().size() != 1
                || call.orderBy(0).orderItem().size() != 1) {
            throw SyntaxException.malformed(
                    position,
                    "WITHIN GROUP takes one key, after mode(), percentile_cont(fraction) or percentile_disc(fraction)."
                            + " Other aggregates take ORDER BY after their arguments.");
        }
        return name.replace("percentile", "quantile");
    }

    private ExpressionSyntax keywordForm(
            String name, List<ExpressionSyntax> arguments, CallContext call, Position position) {
        boolean plain = call.filter == null && call.DISTINCT() == null;
        if (plain && name.equals("trim") && call.length == null && arguments.size() <= (call.from == null ? 2 : 1)) {
            String function = call.LEADING() != null ? "ltrim" : call.TRAILING() != null ? "rtrim" : "trim";
            ExpressionSyntax[] reordered = Stream.concat(expressions.optional(call.from).stream(), arguments.stream())
                    .toArray(ExpressionSyntax[]::new);
            return FunctionCall.of(function, position, reordered);
        }
        if (plain && name.equals("overlay") && call.placed != null && call.from != null) {
            Stream.of(call.placed, call.from, call.length)
                    .flatMap(part -> expressions.optional(part).stream())
                    .forEach(arguments::add);
            return FunctionCall.of(name, position, List.copyOf(arguments));
        }
        if (plain && call.side == null && call.placed == null && arguments.size() == 1) {
            ExpressionSyntax first = arguments.get(0);
            ExpressionSyntax from = expressions.optional(call.from).orElse(new NumberLiteral("1", position));
            if (name.equals("substring")) {
                return call.length == null
                        ? FunctionCall.of(name, position, first, from)
                        : FunctionCall.of(name, position, first, from, expressions.build(call.length));
            }
            if (name.equals("extract") && call.length == null) {
                return FunctionCall.of("date_part", position, field(first, call), from);
            }
        }
        throw SyntaxException.malformed(
                position, "%s does not take these keywords. Separate its arguments with commas.".formatted(name));
    }

    private static ExpressionSyntax field(ExpressionSyntax field, CallContext call) {
        if (field instanceof ColumnName word) {
            String text = word.name().toString();
            boolean keyword = call.arguments().getStart().getType() == SqlLexer.TIME_UNIT;
            return new StringLiteral(keyword ? unit(text.toUpperCase(Locale.ROOT)) : text, word.position());
        }
        if (field instanceof StringLiteral) {
            return field;
        }
        throw SyntaxException.malformed(field.position(), "EXTRACT needs a field, such as YEAR, before FROM.");
    }

    /** The spelling that DuckDB's labels have. */
    private static String unit(String keyword) {
        return switch (keyword) {
            case "CENTURIES" -> "CENTURY";
            case "MILLENNIA" -> "MILLENNIUM";
            case "MICROSECOND", "MICROSECONDS" -> "MICROSECONDS";
            case "MILLISECOND", "MILLISECONDS" -> "MILLISECONDS";
            default -> keyword.replaceFirst("S$", "");
        };
    }

    /** {@code INTERVAL amount unit}. Only seconds and milliseconds keep a fraction. */
    static ExpressionSyntax interval(ExpressionSyntax amount, String unit, Position position) {
        String word = unit.toLowerCase(Locale.ROOT);
        String plural = switch (word) {
            case "century" -> "centuries";
            case "millennium", "millennia" -> "millennia";
            default -> word.endsWith("s") ? word : word + "s";
        };
        ExpressionSyntax number = ExpressionBuilder.cast(amount, "DOUBLE", position);
        ExpressionSyntax whole = FunctionCall.of("trunc", position, number);
        ExpressionSyntax count = switch (plural) {
            case "seconds", "milliseconds" -> number;
            case "hours", "minutes", "microseconds" -> ExpressionBuilder.cast(whole, "BIGINT", position);
            default -> ExpressionBuilder.cast(whole, "INTEGER", position);
        };
        return FunctionCall.of("to_" + plural, position, count);
    }
}
