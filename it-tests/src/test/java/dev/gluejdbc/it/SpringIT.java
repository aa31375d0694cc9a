package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.rowset.SqlRowSet;
import org.springframework.transaction.support.TransactionTemplate;

/** The real JdbcTemplate, and what Spring builds on it. */
class SpringIT extends OnShop {
    record Order(long id, String customer, BigDecimal total, LocalDateTime placed, LocalDate day) {}

    private DataSource source;
    private JdbcTemplate jdbc;

    @BeforeEach
    void connect() throws SQLException {
        source = new SingleConnectionDataSource(connection(), /* suppressClose= */ true);
        jdbc = new JdbcTemplate(source);
    }

    @Test
    void mapsRowsToRecordsAndPrunesByNamedParameters() {
        LocalDate leapDay = LocalDate.of(2024, 2, 29);

        assertThat(new NamedParameterJdbcTemplate(jdbc)
                        .query(
                                "SELECT * FROM orders WHERE day = :day AND id IN (:ids)",
                                Map.of("day", leapDay, "ids", List.of(1, 151)),
                                DataClassRowMapper.newInstance(Order.class)))
                .containsExactly(new Order(151, "c1", new BigDecimal("37.75"), leapDay.atTime(12, 30), leapDay));
        assertThat(daysFetched()).containsExactly("2024-02-29");
    }

    @Test
    void readsScalarsMapsAndRowSets() {
        assertThat(jdbc.queryForObject("SELECT sum(quantity) FROM orders", Integer.class))
                .isEqualTo(675);
        assertThat(jdbc.queryForMap("SELECT id AS \"Number\", notes FROM orders WHERE id = ?", 7))
                .isEqualTo(Map.of("Number", 7L, "notes", Map.of("floor", "2")));

        SqlRowSet copy = jdbc.queryForRowSet("SELECT * EXCLUDE (address) FROM orders");
        assertThat(copy.last()).isTrue();
        assertThat(copy.getBigDecimal("total")).isEqualTo(new BigDecimal("112.25"));
    }

    @Test
    void writesABatchWithNullsInATransactionAsOneFileForEachPartition() throws SQLException {
        jdbc.execute("CREATE TABLE refunds(id BIGINT, paid TIMESTAMP, day DATE) PARTITIONED BY (day)");
        LocalDate day = LocalDate.of(2024, 3, 1);
        List<Object[]> refunds =
                List.of(new Object[] {1, day.atStartOfDay(), day}, new Object[] {2, null, day}, new Object[] {
                    null, null, day.plusDays(1)
                });

        int[] counts = new TransactionTemplate(new DataSourceTransactionManager(source))
                .execute(status -> jdbc.batchUpdate("INSERT INTO refunds VALUES (?, ?, ?)", refunds));

        assertThat(counts).containsExactly(1, 1, 1);
        assertThat(rows("FROM refunds"))
                .containsExactly("1|2024-03-01 00:00:00|2024-03-01", "2|NULL|2024-03-01", "NULL|NULL|2024-03-02");
        assertThat(filesOf("refunds")).isEqualTo(2);
    }

    @Test
    void buildsAnInsertFromTheMetadata() throws SQLException {
        new SimpleJdbcInsert(jdbc)
                .withSchemaName(lake.database())
                .withTableName("orders")
                .execute(Map.of("id", 999, "total", 1.5, "day", LocalDate.of(2024, 3, 2)));

        assertThat(rows("SELECT total, tags, day FROM orders WHERE id = 999")).containsExactly("1.50|NULL|2024-03-02");
    }

    @Test
    void sortsFailuresIntoItsOwnKinds() {
        assertThatThrownBy(() -> jdbc.queryForList("SELECT nothing FROM orders"))
                .isInstanceOf(BadSqlGrammarException.class);
        assertThatThrownBy(() -> jdbc.queryForList("SELECT customer::INT FROM orders"))
                .isInstanceOf(DataIntegrityViolationException.class);
        jdbc.setQueryTimeout(1);
        assertThatThrownBy(() -> jdbc.queryForList("SELECT max(hash(range)) FROM range(1000000000000000)"))
                .isInstanceOf(QueryTimeoutException.class);
    }
}
