package dev.gluejdbc.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RandomQueryTest {
    private static final int QUERIES = 400;

    private final Database database = new Database();
    private Connection duckDb;

    @BeforeEach
    void createTables() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("threads", "1");
        duckDb = DriverManager.getConnection("jdbc:duckdb:", properties);
        Random random = new Random(1);
        try (Statement statement = duckDb.createStatement()) {
            for (int table = 0; table < RandomQueries.TABLES; table++) {
                String typeOfC = table == 0 ? "BIGINT" : "INTEGER";
                statement.execute("CREATE TABLE t%d (a INTEGER, b INTEGER, c %s)".formatted(table, typeOfC));
                List<List<Object>> rows = new ArrayList<>();
                for (int count = 0; count < 4 + table; count++) {
                    List<Object> row = Stream.<Object>generate(
                                    () -> random.nextInt(6) == 0 ? null : (Object) random.nextLong(4))
                            .limit(3)
                            .toList();
                    statement.execute(
                            "INSERT INTO t%d VALUES (%s, %s, %s)".formatted(table, row.get(0), row.get(1), row.get(2)));
                    rows.add(row);
                }
                database.create("t" + table, "a", "b", "c " + typeOfC).holding(rows);
            }
        }
    }

    @AfterEach
    void close() throws SQLException {
        duckDb.close();
        database.close();
    }

    @Test
    void optionalRulesChangeNoAnswer() {
        for (int seed = 0; seed < QUERIES; seed++) {
            String sql = prepare(seed);
            assertThat(database.run(database.optimize(sql)))
                    .as("seed %d: %s", seed, sql)
                    .isEqualTo(database.run(database.makeRunnable(sql)));
        }
    }

    @Test
    void answersAreDuckDbs() {
        int withRows = 0;
        for (int seed = 0; seed < QUERIES; seed++) {
            String sql = prepare(seed);
            Optional<List<String>> expected = askDuckDb(sql);
            if (expected.isPresent()) {
                assertThat(database.run(database.optimize(sql)))
                        .as("seed %d: %s", seed, sql)
                        .isEqualTo(expected.get());
                withRows += expected.get().isEmpty() ? 0 : 1;
            }
        }
        assertThat(withRows).as("queries that DuckDB answers with some rows").isGreaterThan(QUERIES / 3);
    }

    /** The tables claim other sizes for each query, so that joins are tried in many orders and with either side held. */
    private String prepare(int seed) {
        Random random = new Random(seed);
        for (int table = 0; table < RandomQueries.TABLES; table++) {
            database.relation(List.of("t" + table)).claiming(Math.pow(10, random.nextInt(7)));
        }
        return new RandomQueries(seed).next();
    }

    /** Empty for the few forms that it refuses, such as a correlated FULL JOIN. */
    private Optional<List<String>> askDuckDb(String sql) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(result.getString(1) + " " + result.getString(2) + " " + result.getString(3));
            }
        } catch (SQLException refusal) {
            return Optional.empty();
        }
        Collections.sort(rows);
        return Optional.of(rows);
    }
}
