package dev.gluejdbc.it.slt;

import dev.gluejdbc.bench.Answer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query's result as the lines of a script: the requested header lines, then rows with a tab between cells. */
public record Outcome(List<String> header, List<String> types, List<String> rows, boolean anyOrder) {
    public static Outcome readWithTypes(ResultSet result, boolean anyOrder) throws SQLException {
        return read(result, new Step.Returns(anyOrder, false, true));
    }

    static Outcome read(ResultSet result, Step.Returns check) throws SQLException {
        ResultSetMetaData metadata = result.getMetaData();
        List<String> names = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            names.add(metadata.getColumnLabel(column));
            types.add(metadata.getColumnTypeName(column));
        }
        List<String> header = new ArrayList<>();
        if (check.names()) {
            header.add(String.join("\t", names));
        }
        if (check.types()) {
            header.add(String.join("\t", types));
        }
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (String type : types) {
                cells.add(Cells.text(result, cells.size() + 1, type));
            }
            rows.add(String.join("\t", cells));
        }
        return new Outcome(
                header, types, check.anyOrder() ? rows.stream().sorted().toList() : rows, check.anyOrder());
    }

    public List<String> lines() {
        return Stream.concat(header.stream(), rows.stream()).toList();
    }

    public boolean matches(List<String> expected) {
        if (expected.size() != header.size() + rows.size()
                || !expected.subList(0, header.size()).equals(header)) {
            return false;
        }
        Deque<String> unmatched = new ArrayDeque<>(expected.subList(header.size(), expected.size()));
        for (String row : rows) {
            Optional<String> match = unmatched.stream()
                    .limit(anyOrder ? unmatched.size() : 1)
                    .filter(candidate -> sameRow(row, candidate))
                    .findFirst();
            if (match.isEmpty()) {
                return false;
            }
            unmatched.removeFirstOccurrence(match.get());
        }
        return true;
    }

    private boolean sameRow(String actualRow, String expectedRow) {
        String[] actual = actualRow.split("\t", -1);
        String[] expected = expectedRow.split("\t", -1);
        return actual.length == expected.length
                && IntStream.range(0, actual.length)
                        .allMatch(column -> sameCell(actual[column], expected[column], types.get(column)));
    }

    private static boolean sameCell(String actual, String expected, String type) {
        return actual.equals(expected)
                || Answer.isClose(
                        Cells.floatingPoint(actual, type).orElse(Double.NaN),
                        Cells.floatingPoint(expected, type).orElse(Double.NaN));
    }
}
