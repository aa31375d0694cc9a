package dev.gluejdbc.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TaskReservationTest {
    private static final long MEGABYTE = 1 << 20;

    private final MemoryBudget allowances = new MemoryBudget(null, 5 * MEGABYTE, "");
    private final MemoryBudget statement = new MemoryBudget(null, 100 * MEGABYTE, "");
    private final TaskReservation first = new TaskReservation(allowances, statement);

    @Test
    void onlyWhatPassesTheAllowanceCountsForTheStatementAndOutlastsTheTask() {
        first.resize(7 * MEGABYTE);
        assertThat(allowances.used()).isEqualTo(4 * MEGABYTE);
        first.close();
        assertThat(allowances.used()).isZero();
        assertThat(statement.used()).isEqualTo(3 * MEGABYTE);
    }

    @Test
    void aTaskThatFindsThePoolSpentReservesItAll() {
        TaskReservation second = new TaskReservation(allowances, statement);
        first.resize(4 * MEGABYTE);
        second.resize(2 * MEGABYTE);
        assertThat(statement.used()).isEqualTo(2 * MEGABYTE);
        first.resize(0);
        second.resize(0);
        assertThat(allowances.used() + statement.used()).isZero();
    }
}
