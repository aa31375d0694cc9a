package dev.gluejdbc.console.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.GlueDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCompleterTest {
    @AutoClose
    private Connection connection;

    private CatalogNames names;

    @BeforeEach
    void createTables() throws SQLException {
        connection = new GlueDriver().connect("jdbc:glue:memory", new Properties());
        names = new CatalogNames(connection, Duration.ofMinutes(1));
        run("""
                CREATE TABLE order_items (item_id INT, "unit price" INT, "order" INT, day DATE);
                CREATE SCHEMA shop;
                CREATE TABLE shop.stores (store_id INT, item_count INT);
                CREATE TEMP TABLE scratch (x INT)""");
    }

    /** The bar stands for the cursor. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "sel| # select",
                "SELECT 1; SEL| # SELECT",
                "FROM order_items WHER| # WHERE",
                "SELECT 1::varc| # varchar",
                "SELECT date_trun| # date_trunc(",
                "FROM | # scratch, order_items",
                "FROM ORD| # order_items",
                "FROM sh| # shop.",
                "FROM read_parq| # read_parquet(",
                "FROM order_items o, shop.| # stores",
                "FROM memory.sh| # shop.",
                "DESCRIBE memory.shop.s| # stores",
                "USE sh| # shop",
                "SELECT | FROM order_items # item_id, \"unit price\", \"order\", day",
                "SELECT ite| FROM order_items JOIN shop.stores USING (x) # item_id, item_count",
                "SELECT s.| FROM order_items o, shop.stores AS s # store_id, item_count",
                "SELECT stores.i| FROM shop.stores WHERE true # item_count",
                "FROM order_items ORDER BY day, \"un| # \"unit price\"",
                "FROM order_items /* 😀 */ WHERE ite| # item_id",
                "FROM shop.stores; SELECT ite|; FROM order_items #",
                "SELECT 'sel| #",
                "SELECT 1 -- sel| #",
                "SELECT | FROM nowhere.nothing #",
                ".tim| # timer",
                ".mode js| # json, jsonl",
                "\\d ord| # order_items"
            })
    void offers(String line, String expected) throws SQLException {
        assertThat(String.join(", ", offered(line))).isEqualTo(Objects.requireNonNullElse(expected, ""));
    }

    @Test
    void seesWhatAStatementHasCreated() throws SQLException {
        assertThat(offered("FROM fres|")).isEmpty();
        run("create table fresh (n INT)");
        assertThat(offered("FROM fres|")).containsExactly("fresh");
    }

    private void run(String sql) throws SQLException {
        names.beforeRunning(sql);
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private List<String> offered(String line) throws SQLException {
        return new SqlCompleter(names)
                .candidates(Place.of(line.replace("|", ""), line.indexOf('|'))).stream()
                        .map(Candidate::value)
                        .toList();
    }
}
