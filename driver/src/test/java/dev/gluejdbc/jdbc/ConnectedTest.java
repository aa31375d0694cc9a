package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a connection of its own. The timeout turns a hang into a failure. */
@Timeout(120)
public abstract class ConnectedTest {
    public static final String ENDLESS = "SELECT sum(range % 7) FROM range(9000000000000000000)";

    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:glue:memory");
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    /** The result, on its first row. */
    ResultSet row(String sql) throws SQLException {
        ResultSet result = connection.createStatement().executeQuery(sql);
        assertThat(result.next()).isTrue();
        return result;
    }

    /** Each remaining row as the named columns with spaces between. */
    public static List<String> read(ResultSet result, String... columns) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (String column : columns) {
                cells.add(result.getString(column));
            }
            rows.add(String.join(" ", cells));
        }
        return rows;
    }

    public static AbstractThrowableAssert<?, ? extends Throwable> assertState(String state, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as(failure.getMessage())
                                .isEqualTo(state));
    }
}
