package dev.gluejdbc.session;

import dev.gluejdbc.grammar.Lexeme;
import dev.gluejdbc.session.SqlSamples.Sample;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a fuzzer's bytes as a sample and some edits of its words. Few changes of the bytes of SQL itself would get past the
 * parser.
 */
final class SqlEdits {
    private static final int MAX_EDITS = 8;

    /** How many samples before and after one are likely to read the same tables. */
    private static final int NEIGHBOURS = 12;

    private static final Pattern BEFORE_VALUE =
            Pattern.compile("(?i)[-+*/%(\\[,<>=|]+|select|where|by|on|and|or|when|then|else");

    private static final List<String> VALUES = List.of(
            "NULL",
            "0",
            "-1",
            "2147483647",
            "-2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "170141183460469231731687303715884105727",
            "0.00000000000000000000000000000000000001",
            "1e308",
            "'nan'::DOUBLE",
            "'-inf'::FLOAT",
            "255::UTINYINT",
            "1::UHUGEINT",
            "''",
            "'é😀'",
            "true",
            "[]",
            "[NULL]",
            "[[1], []]",
            "{a: NULL}",
            "()",
            "(1, 'a')",
            "MAP {}",
            "'infinity'::DATE",
            "'-infinity'::TIMESTAMPTZ",
            "DATE '5877641-06-25'",
            "TIME '24:00:00'",
            "INTERVAL 2147483647 MONTH",
            "'\\xFF'::BLOB",
            "'null'::JSON",
            "[1]::VARIANT",
            "NULL::INT[2]",
            "*",
            "COLUMNS(*)",
            "#1",
            "?",
            "count(*)",
            "row_number() OVER ()",
            "random()",
            "(SELECT 1 WHERE false)");

    private static final List<String> AROUND_VALUES = List.of(
            "(SELECT %s)",
            "(SELECT max(%s))",
            "(SELECT %s FROM range(2) LIMIT 1)",
            "[%s]",
            "unnest([%s])",
            "{a: %s}.a",
            "try(%s)",
            "any_value(%s)",
            "lag(%s) OVER ()",
            "list_transform([1], lambda x: %s)[1]",
            "coalesce(%s, NULL)",
            "CASE WHEN random() < 2 THEN %s END",
            "(%s)::VARCHAR",
            "(%s)::VARIANT",
            "((%s, 1) NOT IN (VALUES (NULL, 1)))",
            "{fn ucase(%s)}",
            "{fn ifnull(%s, 1)}");

    private static final List<String> AROUND_QUERIES = List.of(
            "EXPLAIN %s",
            "FROM (%s) WHERE COLUMNS(*) IS NOT NULL",
            "SELECT DISTINCT * FROM (%s) ORDER BY ALL LIMIT 2",
            "WITH c AS (%s) FROM c EXCEPT ALL FROM c",
            "SELECT count(*) FROM (%s)",
            "FROM (%1$s) x NATURAL FULL JOIN (%1$s) y",
            "SELECT EXISTS (FROM (%s) LIMIT 1 OFFSET 1) FROM range(2) t(i)",
            "SUMMARIZE %s",
            "UNPIVOT (%s) ON *",
            "SELECT q::VARCHAR FROM (%s) q");

    private final ByteBuffer choices;
    private final int index;
    private final List<String> words = new ArrayList<>();
    private final List<Lexeme.Kind> kinds = new ArrayList<>();

    SqlEdits(byte[] input) {
        choices = ByteBuffer.wrap(input);
        index = pick(SqlSamples.ALL.size());
        insert(0, sample().words());
    }

    Sample sample() {
        return SqlSamples.ALL.get(index);
    }

    String edited() {
        for (int edit = 0; edit < MAX_EDITS && choices.hasRemaining() && !words.isEmpty(); edit++) {
            edit(pick(words.size()));
        }
        return String.join(" ", words);
    }

    private void edit(int at) {
        switch (pick(12)) {
            case 0, 1 -> borrowWord(at, neighbour());
            case 2, 3 -> borrowWord(at, pick(SqlSamples.ALL));
            case 4, 5, 6 -> replaceTerm(at, term -> pick(VALUES));
            case 7 -> replaceTerm(at, pick(AROUND_VALUES)::formatted);
            case 8 -> replaceTerm(at, term -> termOf(pick(2) == 0 ? neighbour() : pick(SqlSamples.ALL)));
            case 9 -> replace(0, words.size(), pick(AROUND_QUERIES).formatted(String.join(" ", words)));
            case 10 -> {
                List<Lexeme> others = neighbour().words();
                int from = pick(others.size());
                replace(at, Math.min(words.size(), at + pick(3)), "");
                insert(at, others.subList(from, Math.min(others.size(), from + pick(8))));
            }
            default -> {
                String word = words.get(at);
                int place = pick(word.length() + 1);
                words.set(
                        at,
                        word.substring(0, place)
                                + (char) pick(128)
                                + word.substring(Math.min(word.length(), place + pick(2))));
            }
        }
    }

    /** Takes a word of the same kind, and for the name of a function that of another. */
    private void borrowWord(int at, Sample source) {
        boolean isCalled = at + 1 < words.size() && words.get(at + 1).equals("(");
        List<Lexeme> others = source.words();
        List<String> alike = IntStream.range(0, others.size())
                .filter(other -> others.get(other).kind() == kinds.get(at)
                        && isCalled
                                == (other + 1 < others.size()
                                        && others.get(other + 1).is("(")))
                .mapToObj(other -> others.get(other).text())
                .toList();
        if (!alike.isEmpty()) {
            words.set(at, pick(alike));
        }
    }

    private void replaceTerm(int at, UnaryOperator<String> change) {
        int start = startOfTerm(words, kinds, at);
        int end = endOfTerm(words, start);
        replace(start, end, change.apply(String.join(" ", words.subList(start, end))));
    }

    private String termOf(Sample source) {
        List<String> texts = source.words().stream().map(Lexeme::text).toList();
        int start = startOfTerm(texts, source.words().stream().map(Lexeme::kind).toList(), pick(texts.size()));
        return String.join(" ", texts.subList(start, endOfTerm(texts, start)));
    }

    /** The next name or literal that is likely to be a value. */
    private static int startOfTerm(List<String> words, List<Lexeme.Kind> kinds, int from) {
        return IntStream.range(0, kinds.size())
                .map(step -> (from + step) % kinds.size())
                .filter(at -> at > 0 && BEFORE_VALUE.matcher(words.get(at - 1)).matches())
                .filter(at -> kinds.get(at) != Lexeme.Kind.KEYWORD && kinds.get(at) != Lexeme.Kind.SYMBOL)
                .findFirst()
                .orElse(from);
    }

    /** After the arguments, if it is a call. */
    private static int endOfTerm(List<String> words, int start) {
        int end = start + 1;
        for (int open = 0;
                end < words.size()
                        && (open > 0 || (end == start + 1 && words.get(end).equals("(")));
                end++) {
            open += words.get(end).equals("(") ? 1 : words.get(end).equals(")") ? -1 : 0;
        }
        return end;
    }

    private void replace(int from, int to, String text) {
        words.subList(from, to).clear();
        kinds.subList(from, to).clear();
        insert(from, Lexeme.split(text));
    }

    private void insert(int at, List<Lexeme> added) {
        words.addAll(at, added.stream().map(Lexeme::text).toList());
        kinds.addAll(at, added.stream().map(Lexeme::kind).toList());
    }

    private Sample neighbour() {
        return SqlSamples.ALL.get(Math.floorMod(index + pick(2 * NEIGHBOURS) - NEIGHBOURS, SqlSamples.ALL.size()));
    }

    private <T> T pick(List<T> options) {
        return options.get(pick(options.size()));
    }

    private int pick(int count) {
        int choice = 0;
        for (int range = 1; range < count && choices.hasRemaining(); range <<= Byte.SIZE) {
            choice = choice << Byte.SIZE | Byte.toUnsignedInt(choices.get());
        }
        return choice % count;
    }
}
