package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.partitionBy;
import static org.jooq.impl.DSL.rowNumber;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.exception.DataAccessException;
import org.jooq.exception.SQLStateClass;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real jOOQ, with its dialect for DuckDB. */
class JooqIT extends OnShop {
    private static final Table<Record> ORDERS = table(name("orders"));
    private static final Field<Long> ORDER_ID = field(name("id"), SQLDataType.BIGINT);
    private static final Field<String> CUSTOMER = field(name("customer"), SQLDataType.VARCHAR(50));
    private static final Field<BigDecimal> TOTAL = field(name("total"), SQLDataType.DECIMAL(12, 2));
    private static final Field<LocalDateTime> PLACED = field(name("placed"), SQLDataType.LOCALDATETIME);
    private static final Field<LocalDate> ORDER_DAY = field(name("day"), SQLDataType.LOCALDATE);

    private DSLContext jooq;

    @BeforeEach
    void connect() throws SQLException {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        jooq = DSL.using(connection(), SQLDialect.DUCKDB);
    }

    @Test
    void aBoundDatePrunesPartitions() {
        assertThat(jooq.select(CUSTOMER, count(), sum(TOTAL))
                        .from(ORDERS)
                        .where(ORDER_DAY.eq(LocalDate.of(2024, 2, 29)), CUSTOMER.likeIgnoreCase("C%"))
                        .groupBy(CUSTOMER)
                        .orderBy(CUSTOMER.desc().nullsLast())
                        .limit(1)
                        .offset(1)
                        .fetchSingle()
                        .intoList())
                .containsExactly("c1", 50, new BigDecimal("2806.25"));
        assertThat(daysFetched()).containsExactly("2024-02-29");
    }

    @Test
    void writesWindowsAndSubqueries() {
        assertThat(jooq.select(ORDER_ID)
                        .from(ORDERS)
                        .where(PLACED.lt(LocalDateTime.of(2024, 3, 1, 0, 0)))
                        .andExists(jooq.selectOne()
                                .from(ORDERS.as("other"))
                                .where(field(name("other", "id")).in(1, 2)))
                        .qualify(rowNumber()
                                .over(partitionBy(ORDER_DAY).orderBy(TOTAL.desc()))
                                .eq(1))
                        .orderBy(ORDER_ID)
                        .fetch(ORDER_ID))
                .containsExactly(149L, 299L);
    }

    @Test
    void learnsTheTypesOfPlainSqlFromTheResult() {
        Record order = jooq.fetchSingle("SELECT id, total, day, sum(quantity) OVER () FROM orders WHERE id = ?", 5);

        assertThat(order.intoList())
                .containsExactly(5L, new BigDecimal("1.25"), Date.valueOf("2024-02-28"), new BigDecimal(2));
    }

    /** For DuckDB, jOOQ runs the entries of a batch one by one. An INSERT of many rows is the way to one file. */
    @Test
    void createsATableAndFillsIt() throws SQLException {
        Table<Record> refunds = table(name("refunds"));
        jooq.createTable(refunds)
                .columns(ORDER_ID, CUSTOMER, TOTAL, PLACED, ORDER_DAY)
                .execute();
        jooq.transaction(inside -> inside.dsl()
                .insertInto(refunds, ORDER_ID, CUSTOMER, TOTAL, PLACED, ORDER_DAY)
                .values(1L, "c1", new BigDecimal("0.25"), LocalDateTime.of(2024, 3, 1, 8, 0), LocalDate.of(2024, 3, 1))
                .values(2L, null, null, null, null)
                .execute());

        assertThat(rows("FROM refunds"))
                .containsExactly("1|c1|0.25|2024-03-01 08:00:00|2024-03-01", "2|NULL|NULL|NULL|NULL");
        assertThat(filesOf("refunds")).isOne();
        jooq.dropTableIfExists(refunds).execute();
        assertThatThrownBy(() -> jooq.fetchCount(refunds))
                .isInstanceOfSatisfying(
                        DataAccessException.class,
                        failure -> assertThat(failure.sqlStateClass())
                                .isEqualTo(SQLStateClass.C42_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION));
    }

    @Test
    void readsTheCatalog() {
        Table<?> orders = jooq.meta()
                .filterSchemas(schema -> schema.getName().equals(lake.database()))
                .getTables("orders")
                .get(0);

        assertThat(orders.fieldStream().map(Field::getName))
                .startsWith("id", "customer")
                .endsWith("day");
        assertThat(orders.field("total").getDataType().scale()).isEqualTo(2);
        assertThat(orders.getKeys()).isEmpty();
        assertThat(orders.getIndexes()).isEmpty();
        assertThat(orders.getReferences()).isEmpty();
        assertThat(jooq.selectFrom(orders).limit(2).fetch("customer")).isEqualTo(List.of("c0", "c1"));
    }
}
