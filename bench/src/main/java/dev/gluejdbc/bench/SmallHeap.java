package dev.gluejdbc.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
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
        try (Connection duckDb = DuckDb.connect();
                Statement statement = duckDb.createStatement()) {
            for (String view : data.localViews()) {
                statement.execute(view);
            }
            List<Trial> trials = new ArrayList<>();
            for (Map.Entry<String, String> query : OVER_ALL_ROWS.entrySet()) {
                trials.add(
                        new Trial(query.getKey(), List.of(), query.getValue(), Answer.of(statement, query.getValue())));
            }
            return trials;
        }
    }

    String table(List<Trial> trials) {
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
