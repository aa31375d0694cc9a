package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.sql.Driver;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import schemacrawler.crawl.SchemaCrawler;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.schemacrawler.SchemaRetrievalOptionsBuilder;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

/** The real SchemaCrawler, which at its highest level calls nearly all of {@code DatabaseMetaData}. */
class SchemaCrawlerIT extends OnShop {
    @Test
    void crawlsEverythingWithoutAFailedCall() throws Exception {
        execute(
                "CREATE VIEW large AS SELECT id, day FROM orders WHERE total > 100",
                "COMMENT ON TABLE orders IS 'One row an order'");
        List<String> complaints = new ArrayList<>();

        Catalog catalog = crawl(complaints);

        assertThat(complaints).isEmpty();
        assertThat(catalog.getTables())
                .map(table -> table.getName() + " " + table.getTableType())
                .containsExactly("orders table", "large view");
        Table orders = catalog.getTables().iterator().next();
        assertThat(orders.getRemarks()).isEqualTo("One row an order");
        assertThat(orders.getColumns())
                .map(column -> column.getName() + " "
                        + column.getType().getJavaSqlType().getName())
                .containsExactly(
                        "id BIGINT",
                        "customer VARCHAR",
                        "quantity INTEGER",
                        "total DECIMAL",
                        "placed TIMESTAMP",
                        "tags ARRAY",
                        "address STRUCT",
                        "notes OTHER",
                        "day DATE");
        assertThat(catalog.getSystemColumnDataTypes())
                .map(type -> type.getName())
                .contains("BIGINT", "VARCHAR");
        assertThat(catalog.getJdbcDriverInfo().getDriverProperties())
                .map(property -> property.getName())
                .contains("region");
        assertThat(s3.takeRequests()).isEmpty();
    }

    /** SchemaCrawler only logs the calls that fail. */
    private Catalog crawl(List<String> complaints) throws Exception {
        SchemaCrawlerOptions options = SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                .withLimitOptions(LimitOptionsBuilder.builder()
                        .includeSchemas(schema -> schema.equals("glue." + lake.database()))
                        .includeAllRoutines()
                        .toOptions())
                .withLoadOptions(LoadOptionsBuilder.builder()
                        .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                        .toOptions());
        Logger log = Logger.getLogger("schemacrawler");
        Handler listener = new Handler() {
            @Override
            public synchronized void publish(LogRecord entry) {
                if (entry.getThrown() != null) {
                    complaints.add(entry.getMessage() + ": " + entry.getThrown());
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        log.setLevel(Level.ALL);
        log.setUseParentHandlers(false);
        log.addHandler(listener);
        // It asks DriverManager for the properties, which hides a driver of another class loader.
        Driver visible = (Driver) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class},
                (proxy, method, arguments) -> method.invoke(DriverJar.driver(), arguments));
        DriverManager.registerDriver(visible);
        try (DatabaseConnectionSource source =
                DatabaseConnectionSources.fromDataSource(new SimpleDriverDataSource(DriverJar.driver(), url()))) {
            return new SchemaCrawler(
                            source,
                            SchemaRetrievalOptionsBuilder.builder()
                                    .fromConnnection(connection())
                                    .toOptions(),
                            options)
                    .crawl();
        } finally {
            log.removeHandler(listener);
            DriverManager.deregisterDriver(visible);
        }
    }
}
