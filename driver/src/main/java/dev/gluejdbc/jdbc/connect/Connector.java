package dev.gluejdbc.jdbc.connect;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.Failures;
import dev.gluejdbc.jdbc.GlueConnection;
import dev.gluejdbc.session.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes a connection from a URL and properties. */
public final class Connector {
    private static final Logger LOG = Logger.getLogger(Connector.class.getName());

    private Connector() {}

    /** A timeout of zero leaves only the limits of each request. */
    public static Connection open(String url, @Nullable Properties properties, Duration timeout) throws SQLException {
        return open(url, properties, "", "", timeout);
    }

    /** The user and the password go before the URL and the properties, unless the user is empty. */
    public static Connection open(
            String url, @Nullable Properties properties, String user, String password, Duration timeout)
            throws SQLException {
        Logging.silenceByDefault();
        return Failures.call(() -> {
            ConnectionUrl parsed = ConnectionUrl.parse(url);
            return open(parsed, ConnectionProperties.of(parsed, properties).withLogin(user, password), timeout);
        });
    }

    private static GlueConnection open(ConnectionUrl url, ConnectionProperties properties, Duration timeout) {
        Optional<ConnectionUrl.Attachment> attachment = url.attachment();
        Runnable stopLogging = Logging.start(
                properties.value(ConnectionProperty.LOG_LEVEL), properties.value(ConnectionProperty.LOG_PATH));
        Session session = new Session();
        try {
            GlueConnection connection = new GlueConnection(session, url.toString(), properties, stopLogging);
            session.loadParser();
            Map<String, String> settings = new LinkedHashMap<>();
            properties.settings().forEach((name, text) -> settings.put(properties.nameGivenFor(name), text));
            session.set(settings);
            attachment.ifPresent(catalog -> within(timeout, session, () -> {
                session.attach(properties.catalogName(), catalog.type(), catalog.path(), properties.catalogOptions());
                session.useCatalog(properties.catalogName());
            }));
            LOG.info(() -> "Connected to " + url);
            return connection;
        } catch (RuntimeException | Error failure) {
            LOG.severe(() -> "Cannot connect to %s. %s"
                    .formatted(url, QueryException.from(failure).getMessage()));
            session.close();
            stopLogging.run();
            throw failure;
        }
    }

    /** Closing the session ends whatever the work is waiting for. */
    private static void within(Duration timeout, Session session, Runnable work) {
        if (timeout.isZero()) {
            work.run();
            return;
        }
        Future<?> alarm = session.schedule(session::close, timeout);
        try {
            work.run();
        } catch (QueryException failure) {
            if (!session.isClosed()) {
                throw failure;
            }
        } finally {
            alarm.cancel(false);
        }
        if (session.isClosed()) {
            throw new QueryException(
                    SqlState.LOGIN_TIMED_OUT,
                    "Connecting took longer than the login timeout of %d s.".formatted(timeout.toSeconds()));
        }
    }
}
