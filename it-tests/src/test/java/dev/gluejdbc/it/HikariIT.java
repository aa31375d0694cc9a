package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.gluejdbc.compose.Interceptor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The real HikariCP. */
class HikariIT extends OnShop {
    @Test
    void servesMoreThreadsThanItHasConnections() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try (HikariDataSource pool = pool(config -> config.setMaximumPoolSize(3))) {
            Callable<List<String>> query = () -> {
                try (Connection borrowed = pool.getConnection()) {
                    return Sql.rows(borrowed, "SELECT count(*), sum(quantity) FROM orders");
                }
            };
            for (Future<List<String>> result : threads.invokeAll(Collections.nCopies(6, query))) {
                assertThat(result.get()).containsExactly("450|675");
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void restoresWhatABorrowerChanged() throws Exception {
        try (HikariDataSource pool = pool(config -> {
            config.setCatalog("glue");
            config.setSchema(lake.database());
            config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        })) {
            try (Connection borrowed = pool.getConnection()) {
                borrowed.setCatalog("memory");
                borrowed.setSchema("main");
                borrowed.setReadOnly(true);
                borrowed.setAutoCommit(false);
                borrowed.setNetworkTimeout(Runnable::run, 1234);
                Sql.execute(borrowed, "CREATE TEMP TABLE mark AS SELECT 1 AS one");
            }
            try (Connection same = pool.getConnection()) {
                assertThat(Sql.rows(same, "SELECT count(*) FROM mark, orders")).containsExactly("450");
                assertThat(same.isReadOnly()).isFalse();
                assertThat(same.getAutoCommit()).isTrue();
                assertThat(same.getNetworkTimeout()).isZero();
            }
        }
    }

    @Test
    void keepsAConnectionWhoseReadOfS3Broke() throws Exception {
        try (HikariDataSource pool = pool(config -> config.addDataSourceProperty("http_retries", "0"))) {
            try (Connection borrowed = pool.getConnection()) {
                Sql.execute(borrowed, "CREATE TEMP TABLE mark AS SELECT 1 AS one");
                s3.intercept((request, upstream) -> {
                    throw new IOException("The proxy hangs up.");
                });
                assertThatThrownBy(() -> Sql.rows(borrowed, "FROM orders"))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                failure -> assertThat(failure.getSQLState()).isEqualTo("58030"));
            }
            s3.intercept(Interceptor.PASS);
            try (Connection same = pool.getConnection()) {
                assertThat(Sql.rows(same, "SELECT count(*) FROM mark, orders")).containsExactly("450");
            }
        }
    }

    @Test
    void fillsInTheDataSourceByItsSetters() throws Exception {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName("dev.gluejdbc.GlueDataSource");
        config.addDataSourceProperty("url", url());
        config.addDataSourceProperty("nestedTypes", "json");
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = DriverJar.inItsContext(() -> new HikariDataSource(config));
                Connection borrowed = pool.getConnection()) {
            assertThat(Sql.rows(borrowed, "SELECT notes FROM orders LIMIT 1")).containsExactly("{\"floor\":\"2\"}");
        }
    }

    /** Of one connection, unless the settings say otherwise. */
    private HikariDataSource pool(Consumer<HikariConfig> settings) throws Exception {
        return DriverJar.inItsContext(() -> {
            HikariConfig config = new HikariConfig();
            config.setDriverClassName("dev.gluejdbc.GlueDriver");
            config.setJdbcUrl(url());
            config.setMaximumPoolSize(1);
            settings.accept(config);
            return new HikariDataSource(config);
        });
    }
}
