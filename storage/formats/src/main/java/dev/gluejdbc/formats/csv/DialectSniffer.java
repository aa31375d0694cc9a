package dev.gluejdbc.formats.csv;

import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.runtime.Reservation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a file's dialect and heading, by reading its start in several ways and keeping the most regular. */
final class DialectSniffer {
    /** Of two that do equally well the earlier wins, since a comma is the likeliest to be part of a value. */
    private static final List<String> DELIMITERS = List.of("\t", ";", "|", ",");
    /** Excel's way to state the delimiter. */
    private static final Pattern HINT = Pattern.compile("(?i)sep=([^\"]?)\\1*");

    private final Replay input;
    private final CsvOptions options;
    private final long sampleBytes;
    private final Reservation memory;
    private long skipped;
    private long headBytes;

    record Result(Dialect dialect, Heading heading) {}

    /** The first rows as one delimiter divides them. */
    private record Trial(String delimiter, List<HeadRow> rows, int width, long regularRows, double typedShare) {
        static Trial of(String delimiter, List<HeadRow> rows) {
            int width = Heading.commonestWidth(rows, 2).orElse(0);
            List<HeadRow> regular = rows.stream()
                    .filter(row -> width > 0 && row.width() == width)
                    .toList();
            double typedShare = regular.stream()
                    .flatMap(row -> row.kinds().stream())
                    .mapToInt(kind -> kind.isTyped() ? 1 : 0)
                    .average()
                    .orElse(0);
            return new Trial(delimiter, rows, width, regular.size(), typedShare);
        }

        /** Only the true delimiter divides the header as it does the rows. */
        boolean hasRegularHeader() {
            return width > 0 && rows.get(Heading.countTitles(rows)).width() == width;
        }
    }

    /** How the sample fares with one way of quoting. */
    private record Quoting(long malformedRows, long regularRows, boolean isUsed) {}

    DialectSniffer(Replay input, CsvOptions options, long sampleBytes, Reservation memory) {
        this.input = input;
        this.options = options;
        this.sampleBytes = sampleBytes;
        this.memory = memory;
        skipped = options.rows().skip().orElse(0);
    }

    Result sniff() throws IOException {
        Dialect dialect = withQuotes(withDelimiter(findDelimiter()));
        Result result = new Result(dialect, Heading.of(head(dialect), skipped, options));
        memory.shrink(headBytes);
        return result;
    }

    private Dialect withDelimiter(String delimiter) {
        return Dialect.of(delimiter, options.syntax());
    }

    private String findDelimiter() throws IOException {
        List<HeadRow> lines = head(withDelimiter(""));
        Matcher hint = HINT.matcher(
                lines.isEmpty() || lines.get(0).width() == 0
                        ? ""
                        : lines.get(0).cells().get(0));
        if (hint.matches()) {
            skipped = lines.get(0).lastLine();
            // Cells are trimmed, so that nothing is left of a tab.
            return options.syntax().delimiter().orElse(hint.group(1).isEmpty() ? "\t" : hint.group(1));
        }
        if (options.syntax().delimiter().isPresent()) {
            return options.syntax().delimiter().get();
        }
        List<Trial> trials = new ArrayList<>();
        for (String delimiter : DELIMITERS) {
            if (!delimiter.equals(options.syntax().comment())
                    && !delimiter.equals(withDelimiter("").quote())) {
                List<HeadRow> rows = head(withDelimiter(delimiter));
                if (!rows.isEmpty() && rows.get(0).fault() == Fault.TOO_WIDE) {
                    throw Fault.TOO_WIDE.at(rows.get(0).line());
                }
                trials.add(Trial.of(delimiter, rows));
            }
        }
        int declared = options.columns().declared().size();
        Trial best = Collections.max(
                trials,
                Comparator.comparing((Trial trial) -> declared > 0 && trial.width() == declared)
                        .thenComparing(trial -> trial.hasRegularHeader()
                                && 2 * trial.regularRows() >= trial.rows().size())
                        .thenComparingLong(Trial::regularRows)
                        .thenComparingDouble(Trial::typedShare)
                        .thenComparingInt(Trial::width));
        if (best.width() == 0) {
            // Quotes that are escaped in another way may have hidden the delimiter.
            return lines.stream().anyMatch(line -> line.fault() == Fault.TEXT_AFTER_QUOTE) ? "," : "";
        }
        return declared == 1 || (declared == 0 && isOneColumn(best, lines)) ? "" : best.delimiter();
    }

    /** A first row without the delimiter is a title, or else the header of one column whose values have it. */
    private boolean isOneColumn(Trial best, List<HeadRow> lines) {
        List<HeadRow> rows = best.rows();
        if (rows.get(0).width() != 1 || (Heading.mayHaveTitles(options.rows()) && Heading.countTitles(rows) > 0)) {
            return false;
        }
        if (rows.stream().skip(1).anyMatch(row -> row.width() == 1)
                || lines.stream().skip(1).allMatch(line -> line.kind(0).isTyped())) {
            return true;
        }
        throw CsvErrors.invalid(
                ("Line %d has one cell, and the lines below it have %d. If it is a title, set skip = %d. If the file has"
                                + " one column, set delim = ''.")
                        .formatted(rows.get(0).line(), best.width(), rows.get(0).lastLine()));
    }

    private Dialect withQuotes(Dialect usual) throws IOException {
        Quoting quoting = tryQuoting(usual);
        if (quoting.malformedRows() > 0 && options.syntax().escape().isEmpty()) {
            Dialect backslashed = new Dialect(usual.delimiter(), usual.quote(), "\\");
            Quoting other = tryQuoting(backslashed);
            return other.malformedRows() < quoting.malformedRows() && other.regularRows() >= quoting.regularRows()
                    ? backslashed
                    : usual;
        }
        if (!quoting.isUsed()
                && options.syntax().quote().isEmpty()
                && !usual.delimiter().contains("'")) {
            Dialect single = new Dialect(
                    usual.delimiter(), "'", options.syntax().escape().orElse("'"));
            Quoting other = tryQuoting(single);
            return other.isUsed() && other.malformedRows() == 0 && other.regularRows() >= quoting.regularRows()
                    ? single
                    : usual;
        }
        return usual;
    }

    private Quoting tryQuoting(Dialect dialect) throws IOException {
        long malformed = 0;
        boolean isUsed = false;
        Map<Integer, Long> widths = new HashMap<>();
        try (CsvTokenizer reader = open(dialect)) {
            while (reader.bytesRead() < sampleBytes && reader.next()) {
                malformed += reader.fault() == null || reader.fault() == Fault.NOT_UTF8 ? 0 : 1;
                widths.merge(reader.count(), 1L, Long::sum);
                for (int cell = 0; !isUsed && cell < reader.count(); cell++) {
                    isUsed = reader.isQuoted(cell);
                }
            }
        }
        input.rewind();
        return new Quoting(
                malformed, widths.values().stream().max(Long::compare).orElse(0L), isUsed);
    }

    private List<HeadRow> head(Dialect dialect) throws IOException {
        try (CsvTokenizer reader = open(dialect)) {
            List<HeadRow> rows = HeadRow.readAll(reader, options.values());
            memory.grow(reader.bytesRead());
            headBytes += reader.bytesRead();
            input.rewind();
            return rows;
        }
    }

    private CsvTokenizer open(Dialect dialect) throws IOException {
        CsvTokenizer reader = new CsvTokenizer(input, RowRequest.Part.WHOLE, dialect, options.syntax(), memory);
        reader.skipLines(skipped);
        return reader;
    }
}
