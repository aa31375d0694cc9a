package dev.gluejdbc.it.differential;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes calls of every overload and cast that can go to Trino, with columns of edge values as their arguments. */
final class RemoteCalls {
    private static final int ROWS = 40;
    private static final int ROWS_OF_AN_AGGREGATE = 6;

    /** A translation may need some arguments to be constants, or of some types. */
    private static final int DRAWS = 20;

    private final RemoteAndLocal modes;
    private final List<Calls.Listed> functions;
    private final Pattern wanted;
    private final Map<String, Boolean> literalsThatGo = new HashMap<>();
    private final SortedSet<String> tried = new TreeSet<>();

    /** @param wanted matches the names of functions, and casts as in {@code DATE to VARCHAR} */
    RemoteCalls(RemoteAndLocal modes, Pattern wanted) throws SQLException {
        this.modes = modes;
        this.wanted = wanted;
        modes.load(RemoteCall.ONE_ROW);
        functions = new Calls(modes.connection())
                .functions().stream()
                        .filter(function -> !function.kind().equals("table") && isWanted(function.name()))
                        .toList();
    }

    private boolean isWanted(String subject) {
        return wanted.matcher(subject).matches();
    }

    /**
     * A call's arguments depend only on its subject and the seed, so that a narrower run repeats it.
     *
     * @param results gets a comparison for each call
     */
    void round(long seed, Consumer<Comparison> results) {
        CallBatches batches = new CallBatches(modes, results);
        for (Calls.Listed function : functions) {
            Dice dice = new Dice(Objects.hash(seed, function.name()));
            for (Calls.Overload overload : function.overloads()) {
                call(function, overload, dice)
                        .ifPresent(function.kind().equals("scalar") ? batches::addRowByRow : batches::add);
            }
        }
        for (String from : EdgeValues.TYPES) {
            for (String to : EdgeValues.TYPES) {
                cast("CAST", from, to, seed).ifPresent(batches::addRowByRow);
                cast("TRY_CAST", from, to, seed).ifPresent(batches::addRowByRow);
            }
        }
        batches.finish();
    }

    private Optional<RemoteCall> call(Calls.Listed function, Calls.Overload overload, Dice dice) {
        Function<Calls.Arguments, String> writer = arguments -> (function.hasOneValue() ? "%s" : "(%s) IS NULL")
                .formatted(Calls.call(function, overload, arguments, dice));
        // An aggregate that depends on the order of its rows goes only if it is given one.
        Function<Calls.Arguments, String> ordered = function.kind().equals("aggregate") && function.hasOneValue()
                ? writer.andThen(call -> call.replaceFirst("\\)$", " ORDER BY x)"))
                : writer;
        return IntStream.range(0, DRAWS)
                .mapToObj(attempt -> draw(function.name(), function.kind(), dice, attempt % 2 == 0 ? writer : ordered))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<RemoteCall> cast(String keyword, String from, String to, long seed) {
        String subject = from + " to " + to;
        if (!isWanted(subject) || from.equals(to)) {
            return Optional.empty();
        }
        return draw(
                subject,
                "scalar",
                new Dice(Objects.hash(seed, subject, keyword)),
                arguments -> "%s(%s AS %s)".formatted(keyword, arguments.of(from, false), to));
    }

    /** Empty if the call cannot go, or has only constants, which the driver would fold. */
    private Optional<RemoteCall> draw(
            String subject, String kind, Dice dice, Function<Calls.Arguments, String> writer) {
        List<String> columnTypes = new ArrayList<>();
        boolean small = Calls.grows(subject);
        String expression = writer.apply((type, constant) -> {
            if (constant && !columnTypes.isEmpty()) {
                return value(type, small, dice);
            }
            columnTypes.add(type);
            return "a" + columnTypes.size();
        });
        RemoteCall overNulls = new RemoteCall(
                subject,
                expression,
                kind.equals("aggregate"),
                List.of(columnTypes.stream().map(type -> "NULL::" + type).toList()));
        if ((columnTypes.isEmpty() && kind.equals("scalar")) || !modes.canGo(overNulls.probe())) {
            return Optional.empty();
        }
        tried.add(subject);
        Stream<List<String>> rows = Stream.generate(
                () -> columnTypes.stream().map(type -> value(type, small, dice)).toList());
        return Optional.of(overNulls.over(
                kind.equals("scalar")
                        ? rows.limit(ROWS).distinct().toList()
                        : rows.limit(dice.between(1, ROWS_OF_AN_AGGREGATE)).toList()));
    }

    /** NULL also stands in for a value that Trino does not have, such as an infinite date. */
    private String value(String type, boolean small, Dice dice) {
        String literal = EdgeValues.of(type, small, dice);
        boolean goes = literalsThatGo.computeIfAbsent(
                literal, key -> modes.canGo(new RemoteCall(type, "a1", false, List.of(List.of(key))).probe()));
        return goes && !dice.chance(8) ? literal : "NULL::" + type;
    }

    /** The subjects of which some call could go. */
    Set<String> tried() {
        return tried;
    }

    /** The wanted functions of which none could. */
    List<String> untried() {
        return functions.stream()
                .map(Calls.Listed::name)
                .filter(name -> !tried.contains(name))
                .distinct()
                .toList();
    }
}
