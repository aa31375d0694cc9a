package dev.gluejdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.Product;
import dev.gluejdbc.jdbc.connect.ConnectionProperties;
import dev.gluejdbc.jdbc.connect.ConnectionUrl;
import dev.gluejdbc.jdbc.connect.Connector;
import dev.gluejdbc.jdbc.connect.Logging;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The JDBC driver for URLs that start with {@code jdbc:glue:}. It registers itself with {@link DriverManager}. */
public final class GlueDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new GlueDriver());
        } catch (SQLException failure) {
            throw new ExceptionInInitializerError(failure);
        }
    }

    /** For tools that load a driver by its class name. */
    public GlueDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        Duration timeout = Duration.ofSeconds(Math.max(0, DriverManager.getLoginTimeout()));
        return acceptsURL(url) ? Connector.open(url, properties, timeout) : null;
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw SqlState.CANNOT_CONNECT.toJdbc("The URL is null.");
        }
        return ConnectionUrl.isOurs(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties) {
        return ConnectionProperties.of(url, properties).describe();
    }

    @Override
    public int getMajorVersion() {
        return Product.majorVersion();
    }

    @Override
    public int getMinorVersion() {
        return Product.minorVersion();
    }

    /** False, since compliance demands transactions, UPDATE and DELETE. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logging.PARENT;
    }
}
