package dev.gluejdbc.it.differential;

import static dev.gluejdbc.it.differential.Verdict.ACCEPTED;
import static dev.gluejdbc.it.differential.Verdict.REJECTED;
import static dev.gluejdbc.it.differential.Verdict.WRONG_ANSWER;
import static dev.gluejdbc.it.differential.Verdict.WRONG_TYPE;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Where DuckDB is wrong even without its optimizer, or where we differ from it on purpose. */
final class KnownDifferences {
    /** @param pattern is looked for in the SQL followed by DuckDB's or Trino's reply */
    private record Known(Set<Verdict> verdicts, Pattern pattern) {}

    private static final List<Known> CALLS = List.of(
            // The order is that of DuckDB's hash table; ours is that of first occurrence.
            known("(list|array)_(distinct|intersect)\"", WRONG_ANSWER),
            // DuckDB computes with the number that stands for an infinite time.
            known("\"(age|avg|mean|median|mad|quantile_cont)\".*infinity", WRONG_ANSWER),
            // Whether an infinite term makes a moment infinite or NaN depends on the order of the operations.
            known("\"(covar_|regr_|corr).*inf", WRONG_ANSWER),
            // DuckDB's compensated sum turns an infinity into NaN.
            known("\"(fsum|favg|kahan_sum|sumkahan)\".*nan$", WRONG_ANSWER),
            // Rows that tie may come in any order.
            known("\"(arg_?(min|max)\\w*|(min|max)_by)\".*\\[\\]\\t", WRONG_ANSWER),
            // DuckDB reads a version above 9 as a character.
            known("uuid_extract_version.*'ffff", WRONG_ANSWER),
            // DuckDB forgets the type of a call on a constant NULL.
            known("\"NULL\"\\tNULL$", WRONG_TYPE),
            // DuckDB widens an array's elements for a literal that fits them.
            known("\"array_value\".*, 5\\)", WRONG_TYPE),

            // DuckDB checks no other argument of a call on NULL or on an infinite time.
            known("(NULL|infinity).*\\t(NULL|-?infinity)$", REJECTED),
            // We also take a value that changes from row to row.
            known("must be a constant", ACCEPTED),
            // We take offsets beyond 32 bits, and a few more names and overloads of operators.
            known("Substring (offset|length) outside", ACCEPTED),
            known("\"(i?like(_escape)?|~~\\*?|add|subtract)\".*(does not exist|No function matches)", ACCEPTED));

    private static final List<Known> QUERIES = List.of(
            // DuckDB forgets the type of a call on a constant NULL.
            known("\"NULL\"|\\(CAST\\(NULL AS STRUCT\\([^)]*\\)\\)\\)\\.", WRONG_TYPE, ACCEPTED),
            // DuckDB refuses this even where the inner window belongs to a subquery.
            known("window functions are not allowed in window definitions", ACCEPTED));

    /** The errors that docs/remote.md admits. No wrong answer is excused, and nothing in a query. */
    private static final List<Known> CALLS_ON_TRINO = List.of(
            // Trino's decimals end at 38 digits.
            known("\"(avg|mean)\".*9{28}.*Decimal overflow", REJECTED),
            // Our translation reads only the usual spellings of times.
            known("Some text is spelled in a way that becomes a (DATE|TIME)", REJECTED),
            // Trino has no infinite dates.
            known("Trino has no infinite dates", REJECTED),
            // Beyond 2^53 we interpolate in decimals of more digits than Trino has.
            known("A quantile between such large values", REJECTED),
            // Trino adds fewer than 2^31 days.
            known("\"(subtract|-)\".*DATE, '-2147483648'.*integer overflow", REJECTED));

    private KnownDifferences() {}

    private static Known known(String pattern, Verdict... verdicts) {
        return new Known(Set.of(verdicts), Pattern.compile(pattern, Pattern.DOTALL));
    }

    static boolean covers(Probe probe, Verdict verdict, Reply theirs) {
        return covers(probe.isCall() ? CALLS : QUERIES, verdict, probe.sql() + "\n" + theirs);
    }

    static boolean coversOnTrino(Probe probe, Verdict verdict, Reply remote) {
        return probe.isCall() && covers(CALLS_ON_TRINO, verdict, probe.sql() + "\n" + remote);
    }

    private static boolean covers(List<Known> differences, Verdict verdict, String text) {
        return differences.stream()
                .anyMatch(known -> known.verdicts.contains(verdict)
                        && known.pattern.matcher(text).find());
    }
}
