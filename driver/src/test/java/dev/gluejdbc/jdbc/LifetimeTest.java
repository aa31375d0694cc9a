package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.SharedRuntime;
import dev.gluejdbc.session.Session;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** What JDBC's Javadoc says of timeouts, aborting and closed objects. */
class LifetimeTest extends ConnectedTest {
    @Test
    void closedObjectsRefuseAllButAFewCalls() throws Exception {
        PreparedStatement prepared = connection.prepareStatement("SELECT 1");
        ResultSet result = prepared.executeQuery();
        prepared.close();
        assertThat(callsThatPass(ResultSet.class, result)).containsExactly("close", "isClosed");
        assertThat(callsThatPass(PreparedStatement.class, prepared)).containsExactly("cancel", "close", "isClosed");
        connection.close();
        assertThat(callsThatPass(Connection.class, connection))
                .containsExactly("abort", "beginRequest", "close", "endRequest", "isClosed", "isValid");
    }

    /** With zeros and nulls for arguments. */
    private static Set<String> callsThatPass(Class<?> type, Object target) throws IllegalAccessException {
        Set<String> passed = new TreeSet<>();
        for (Method method : type.getMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(parameter -> parameter == String.class ? "1" : Array.get(Array.newInstance(parameter, 1), 0))
                    .toArray();
            try {
                // Quoting and unwrapping need no open object.
                if (!method.getName().matches("enquote.*|isSimpleIdentifier|isWrapperFor|unwrap")) {
                    method.invoke(target, arguments);
                    passed.add(method.getName());
                }
            } catch (InvocationTargetException refusal) {
                assertThat(refusal.getCause()).as(method.toString()).isInstanceOf(SQLException.class);
            }
        }
        return passed;
    }

    @Test
    void optionsThatMeanNothingHereAreNotChecked() throws SQLException {
        connection.setTransactionIsolation(4096);
        connection.setHoldability(0);

        assertThat(connection.createStatement(0, 0).execute("SELECT 1", 0)).isTrue();
    }

    @Test
    void abortNeedsNoExecutor() throws SQLException {
        connection.abort(null);

        assertThat(connection.isClosed()).isTrue();
    }

    @Test
    void theNetworkTimeoutDoesNotLimitWork() throws SQLException {
        connection.setNetworkTimeout(Runnable::run, 1);
        statement.setQueryTimeout(1);

        assertState("57014", () -> statement.execute(ENDLESS));
        assertThat(connection.isClosed()).isFalse();
    }

    @Test
    void aBatchThatTimesOutSaysSoAndTellsHowFarItGot() throws SQLException {
        statement.execute("CREATE TABLE t(n HUGEINT); INSERT INTO t SELECT sum(range) FROM range(3)");
        statement.addBatch("INSERT INTO t " + ENDLESS);
        statement.setQueryTimeout(1);

        BatchUpdateException failure = catchThrowableOfType(BatchUpdateException.class, statement::executeBatch);

        assertThat(failure.getCause()).isInstanceOf(SQLTimeoutException.class);
        assertThat(failure.getUpdateCounts()).isEmpty();
    }

    @Test
    void aCancelReachesAReaderAtItsNextRow() throws SQLException {
        ResultSet result = row("FROM range(100)");
        result.getStatement().cancel();
        assertState("57014", result::next);
    }

    @Test
    void aConflictHasTheClassOfItsState() {
        assertThat((Throwable) SqlState.CONCURRENT_CHANGE.toJdbc("Changed."))
                .isInstanceOf(SQLTransactionRollbackException.class);
    }

    @Test
    void aDroppedResultGivesItsMemoryBack() throws Exception {
        SharedRuntime runtime = SharedRuntime.acquire();
        try {
            long before = runtime.memory().used();
            ResultSet result = row("FROM range(2000000) ORDER BY -range");
            assertThat(runtime.memory().used()).isGreaterThan(before);
            assertThat(result.next()).isTrue();
            result = null;
            while (runtime.memory().used() > before) {
                System.gc();
                Thread.sleep(100);
            }
            assertThat(connection.isClosed()).isFalse();
        } finally {
            runtime.release();
        }
    }

    @Test
    void aDroppedConnectionIsClosedButNotUnderItsResult() throws Exception {
        ResultSet kept = DriverManager.getConnection("jdbc:glue:memory")
                .createStatement()
                .executeQuery("FROM range(5000)");
        Session dropped = ((GlueConnection) DriverManager.getConnection("jdbc:glue:memory")).session();
        while (!dropped.isClosed()) {
            System.gc();
            Thread.sleep(100);
        }
        assertThat(read(kept)).hasSize(5000);
        Statement owner = kept.getStatement();
        owner.getConnection().close();
    }
}
