package dev.gluejdbc.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The driver in a heap that makes it spill, beside itself with ample memory. */
record SmallHeap(Map<String, Measurement> small, Map<String, Measurement> ample) {
    static final String AMPLE = "8g";

    /** Each keeps all rows of lineitem, and gives a few sums that any lost, doubled or misplaced row would change. */
    private static final Map<String, String> OVER_ALL_ROWS = new TreeMap<>(Map.of(
            "Sort",
            """
            SELECT sum(place * l_partkey), sum(place * length(l_comment)), max(COLUMNS(*))
            FROM (SELECT row_number() OVER () AS place, * FROM (FROM lineitem ORDER BY l_extendedprice, l_orderkey, l_linenumber))
            """,
            "DISTINCT",
            "SELECT count(*), sum(l_partkey), max(l_comment) FROM (SELECT DISTINCT l_partkey, l_shipdate, l_comment FROM lineitem)",
            "Window",
            """
            SELECT sum(running), sum(place * l_partkey), max(l_comment)
            FROM (
              SELECT l_partkey, l_comment, sum(l_quantity) OVER shipped AS running, rank() OVER shipped AS place
              FROM lineitem WINDOW shipped AS (PARTITION BY l_suppkey ORDER BY l_shipdate))
            """,
            "Skewed window",
            """
            SELECT sum(nearby), sum(place * l_partkey), max(l_comment)
            FROM (
              SELECT l_partkey, l_comment, sum(l_quantity) OVER (shipped ROWS 100 PRECEDING) AS nearby, rank() OVER shipped AS place
              FROM lineitem WINDOW shipped AS (PARTITION BY l_returnflag ORDER BY l_shipdate, l_orderkey, l_linenumber))
            """,
            "Self-join",
            """
            SELECT count(*), sum(one.l_quantity * other.l_discount), max(one.l_comment), min(other.l_comment)
            FROM lineitem AS one JOIN lineitem AS other USING (l_orderkey)
            """));

    static List<Trial> trialsOverAllRows(TpchData data) throws IOException, SQLException {
        return data.answered(duckDb -> OVER_ALL_ROWS);
    }

    /** Prints the figures, and returns whether every answer was right. */
    static boolean compare(Options options, Dataset data, List<Trial> trials, String size)
            throws IOException, SQLException, InterruptedException {
        System.out.printf(
                "%n%s %s with -Xmx%s and -Xmx%s, best of %d%n%n",
                data.title(), data.name(), size, AMPLE, options.passes);
        Engine engine = options.ours(Engine.IN_MEMORY, data.localViews());
        SmallHeap figures = new SmallHeap(
                engine.withHeap(size).measure(List.of(trials), options.passes),
                options.peer == Options.Peer.SKIP
                        ? Map.of()
                        : engine.withHeap(AMPLE).measure(List.of(trials), options.passes));
        System.out.print(figures.table(trials));
        List<String> failures =
                new Report("the ample heap", Trial.names(trials), figures.small, figures.ample).failures();
        failures.forEach(System.out::println);
        return failures.isEmpty();
    }

    private String table(List<Trial> trials) {
        StringBuilder table =
                new StringBuilder("| Best seconds | Small heap | Ample | Ratio |\n|---|---:|---:|---:|\n");
        trials.forEach(trial -> table.append(line(trial.name(), List.of(trial))));
        return table.append(line("Total", trials)).toString();
    }

    private String line(String label, List<Trial> trials) {
        double cramped = total(small, trials);
        double roomy = total(ample, trials);
        return "| %s | %s | %s | %s |%n"
                .formatted(
                        label, Report.figure(cramped, 2), Report.figure(roomy, 2), Report.figure(cramped / roomy, 2));
    }

    private static double total(Map<String, Measurement> figures, List<Trial> trials) {
        return trials.stream()
                .mapToDouble(trial ->
                        figures.getOrDefault(trial.name(), Measurement.NONE).best())
                .sum();
    }
}
