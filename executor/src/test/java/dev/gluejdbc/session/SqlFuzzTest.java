package dev.gluejdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.grammar.Lexeme;
import dev.gluejdbc.grammar.StatementSyntax;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.vector.Batch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever the text, a statement gives rows or a refusal, and stops when it is cancelled. The sessions have no storage, and
 * only queries are run, so no input can reach a file or a host.
 */
class SqlFuzzTest {
    /** Under the fuzzer, the few queries that run until they are stopped would take most of the time. */
    private static final Duration PATIENCE = Duration.ofMillis(System.getProperty("fuzz") == null ? 300 : 50);

    private static final int MAX_ROWS = 100;

    /** Each gives a text to one of the parsers of values. */
    private static final List<String> READERS = Stream.concat(
                    Stream.of(
                                    "DATE",
                                    "TIME",
                                    "TIMETZ",
                                    "TIMESTAMP",
                                    "TIMESTAMP_NS",
                                    "TIMESTAMPTZ",
                                    "INTERVAL",
                                    "BIGINT",
                                    "HUGEINT",
                                    "UHUGEINT",
                                    "DECIMAL(9, 2)",
                                    "DECIMAL(38, 10)",
                                    "FLOAT",
                                    "BOOLEAN",
                                    "UUID",
                                    "BLOB",
                                    "JSON::VARIANT",
                                    "INT[][]",
                                    "VARCHAR[2]",
                                    "MAP(VARCHAR, DATE[])",
                                    "STRUCT(a INT, b STRUCT(c VARCHAR))",
                                    "JSON::STRUCT(a INT[], b MAP(INT, DOUBLE))")
                            .map(type -> "$1::" + type),
                    Stream.of(
                            "json_extract('{\"a\": [1, {\"b\": 2}]}', $1)",
                            "json_set('{\"a\": [1]}', $1, '2')",
                            "from_json('{\"a\": [1]}', $1)",
                            "json_extract_string($1, '$.a[0]')",
                            "json_structure($1)",
                            "json_pretty($1)",
                            "strftime(TIMESTAMPTZ '2024-02-29 01:02:03', $1)",
                            "strptime('2024-02-29 01:02:03', $1)",
                            "strptime($1, ['%Y-%m-%d %H:%M:%S.%f%z', '%a %b %-d %y %I %p %Z', '%G-%V-%u', '%j %U'])",
                            "strptime($1, $1)",
                            "printf($1, 1, 'a', 2.5)",
                            "format($1, 1, 'a', 2.5)",
                            "'a%b' LIKE $1 ESCAPE '\\'",
                            "'a/b' GLOB $1",
                            "regexp_extract_all('aXb', $1)",
                            "regexp_matches('aXb', $1, 'i')",
                            "regexp_replace('ab', '(a)', $1)",
                            "date_part($1, now())",
                            "timezone($1, now())",
                            "parse_path($1)",
                            "parse_filename($1, true)",
                            "url_decode($1)",
                            "from_base64($1)",
                            "unhex($1)",
                            "parse_formatted_bytes($1)"))
            .map(reader -> "SELECT " + reader)
            .toList();

    /** By the statements that made their tables. */
    private static final Map<List<String>, Session> SESSIONS = new HashMap<>();

    private static int queriesAnswered;

    @AfterAll
    static void closeSessions() {
        SESSIONS.values().forEach(Session::close);
        SESSIONS.clear();
    }

    @Test
    @Timeout(120)
    void editedStatementsGiveRowsOrARefusal() {
        int before = queriesAnswered;
        randomEdits(3000).forEach(SqlFuzzTest::tryStatement);
        assertThat(queriesAnswered - before)
                .as("inputs that got through every stage")
                .isGreaterThan(100);
    }

    @Test
    @Timeout(120)
    void editedValuesAreReadOrRefused() {
        int before = queriesAnswered;
        Random random = new Random(1);
        values().forEach(input -> {
            input[random.nextInt(input.length)] = (byte) random.nextInt(128);
            tryValue(input);
        });
        assertThat(queriesAnswered - before).as("texts that were read").isGreaterThan(100);
    }

    @EnabledIfSystemProperty(named = "fuzz", matches = "sql")
    @Timeout(10)
    @MethodSource("edits")
    @FuzzTest
    void statements(byte[] input) {
        tryStatement(input);
    }

    @EnabledIfSystemProperty(named = "fuzz", matches = "sql-text")
    @Timeout(10)
    @MethodSource("texts")
    @FuzzTest
    void text(byte[] input) {
        String sql = new String(input, UTF_8);
        Session session = session(List.of());
        assertThat(Lexeme.split(sql)).allMatch(word -> sql.startsWith(word.text(), word.start()));

        attempt(sql, () -> run(session, session.translateEscapes(sql), Map.of()));
    }

    @EnabledIfSystemProperty(named = "fuzz", matches = "values")
    @Timeout(10)
    @MethodSource("values")
    @FuzzTest
    void value(byte[] input) {
        tryValue(input);
    }

    static Stream<byte[]> edits() {
        return randomEdits(1000);
    }

    static Stream<byte[]> texts() {
        return edits().map(input -> new SqlEdits(input).edited().getBytes(UTF_8));
    }

    /** A byte that chooses the reader, and then the text. */
    static Stream<byte[]> values() {
        Random random = new Random(1);
        return SqlSamples.STRINGS.stream().map(text -> ((char) random.nextInt(READERS.size()) + text).getBytes(UTF_8));
    }

    private static Stream<byte[]> randomEdits(int count) {
        Random random = new Random(Long.getLong("seed", 1));
        return Stream.generate(() -> {
                    byte[] input = new byte[5 + random.nextInt(8)];
                    random.nextBytes(input);
                    return input;
                })
                .limit(Integer.getInteger("inputs", count));
    }

    private static void tryStatement(byte[] input) {
        SqlEdits edits = new SqlEdits(input);
        Session session = session(edits.sample().setup());
        String sql = edits.edited();
        attempt(sql, () -> run(session, session.translateEscapes(sql), Map.of(1, ParameterValue.NULL)));
    }

    private static void tryValue(byte[] input) {
        if (input.length > 0) {
            String sql = READERS.get(Byte.toUnsignedInt(input[0]) % READERS.size());
            String text = new String(input, 1, input.length - 1, UTF_8);
            attempt(
                    sql + " of " + text,
                    () -> run(session(List.of()), sql, Map.of(1, ParameterValue.plain(Literal.of(text)))));
        }
    }

    private static void run(Session session, String sql, Map<Integer, ParameterValue> values) {
        Cancellation cancellation = new Cancellation();
        Future<?> timer = session.schedule(
                () -> cancellation.cancel(new QueryException(SqlState.TIMED_OUT, "It has run long enough.")), PATIENCE);
        try {
            for (Command command : session.parse(sql)) {
                StatementSyntax syntax = command.syntax() instanceof StatementSyntax.Explain explain
                        ? explain.statement()
                        : command.syntax();
                if (syntax instanceof StatementSyntax.QueryStatement) {
                    read((Rows) session.execute(command.withEach(List.of(values)), cancellation, MAX_ROWS));
                    queriesAnswered++;
                } else {
                    session.describe(command, cancellation);
                }
            }
        } finally {
            timer.cancel(false);
        }
    }

    private static void read(Rows rows) {
        try (rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int column = 0; column < batch.width(); column++) {
                    for (int row = 0; row < batch.size(); row++) {
                        Object value = batch.column(column).get(row);
                        if (value != null) {
                            ValueText.format(rows.fields().get(column).type(), value, rows.zone());
                        }
                    }
                }
            }
        }
    }

    private static void attempt(String input, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (!(failure instanceof QueryException refusal)
                    || refusal.state() == SqlState.INTERNAL_ERROR
                    || cause instanceof Error) {
                // With the cause's own trace, by which the fuzzer tells its findings apart.
                AssertionError finding = new AssertionError(cause + " for " + input);
                finding.setStackTrace(cause.getStackTrace());
                throw finding;
            }
        }
    }

    private static Session session(List<String> setup) {
        return SESSIONS.computeIfAbsent(setup, statements -> {
            Session session = new Session(Extensions.of(List.of()));
            session.set("memory_limit", "64MB");
            // Those that need storage are refused.
            statements.forEach(sql -> attempt(
                    sql,
                    () -> session.parse(sql)
                            .forEach(command -> session.execute(command, new Cancellation(), Long.MAX_VALUE))));
            return session;
        });
    }
}
