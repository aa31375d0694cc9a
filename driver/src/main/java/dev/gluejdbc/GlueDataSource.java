package dev.gluejdbc;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.Failures;
import dev.gluejdbc.jdbc.SelfWrapper;
import dev.gluejdbc.jdbc.connect.ConnectionProperties;
import dev.gluejdbc.jdbc.connect.ConnectionUrl;
import dev.gluejdbc.jdbc.connect.Connector;
import dev.gluejdbc.jdbc.connect.Logging;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ConnectionBuilder;
import java.sql.SQLException;
import java.sql.ShardingKeyBuilder;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DataSource} for pools and frameworks that configure a bean. Each setter gives the connection property of its
 * name, and {@link #setProperty} gives any. Those in the URL win. Without a URL, it opens the caller's own catalog.
 */
public final class GlueDataSource extends SelfWrapper implements DataSource {
    private final Properties properties = new Properties();
    private volatile String url = "jdbc:glue:";
    private volatile int loginTimeout;
    private volatile @Nullable PrintWriter logWriter;

    /** Creates a data source with no properties. */
    public GlueDataSource() {}

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(null, null);
    }

    /**
     * The user and the password replace those that were set, also in the URL. If they are an AWS key, they replace any
     * other key, its session token and {@code credentials_provider} too.
     */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        String target = url;
        if (!ConnectionUrl.isOurs(target)) {
            throw SqlState.CANNOT_CONNECT.toJdbc("The URL of a GlueDataSource must start with jdbc:glue:.");
        }
        return Connector.open(
                target,
                (Properties) properties.clone(),
                Objects.requireNonNullElse(user, ""),
                Objects.requireNonNullElse(password, ""),
                Duration.ofSeconds(loginTimeout));
    }

    /** Sets the JDBC URL, which starts with {@code jdbc:glue:}. */
    public void setUrl(String value) {
        url = Objects.requireNonNull(value, "url");
    }

    /** Returns the URL without its properties, which may hold secrets. */
    public String getUrl() {
        return ConnectionUrl.withoutProperties(url);
    }

    /** Sets any connection property, under any of its names. Null unsets it. */
    public void setProperty(String name, @Nullable String value) {
        properties.compute(ConnectionProperties.keyOf(name), (key, old) -> value);
    }

    /** Sets each of these properties, and keeps the others. */
    public void setProperties(Properties values) {
        ConnectionProperties.textsOf(values).forEach(this::setProperty);
    }

    /** Sets {@code user}. */
    public void setUser(@Nullable String value) {
        setProperty("user", value);
    }

    /** Sets {@code password}. */
    public void setPassword(@Nullable String value) {
        setProperty("password", value);
    }

    /** Sets {@code region}. */
    public void setRegion(@Nullable String value) {
        setProperty("region", value);
    }

    /** Sets {@code catalog_name}. */
    public void setCatalogName(@Nullable String value) {
        setProperty("catalog_name", value);
    }

    /** Sets {@code default_schema}. */
    public void setDefaultSchema(@Nullable String value) {
        setProperty("default_schema", value);
    }

    /** Sets {@code default_location}. */
    public void setDefaultLocation(@Nullable String value) {
        setProperty("default_location", value);
    }

    /** Sets {@code schemas}. */
    public void setSchemas(@Nullable String value) {
        setProperty("schemas", value);
    }

    /** Sets {@code read_only}. */
    public void setReadOnly(boolean value) {
        setProperty("read_only", String.valueOf(value));
    }

    /** Sets {@code nested_types}. */
    public void setNestedTypes(@Nullable String value) {
        setProperty("nested_types", value);
    }

    /** Sets {@code access_key_id}. */
    public void setAccessKeyId(@Nullable String value) {
        setProperty("access_key_id", value);
    }

    /** Sets {@code secret_access_key}. */
    public void setSecretAccessKey(@Nullable String value) {
        setProperty("secret_access_key", value);
    }

    /** Sets {@code session_token}. */
    public void setSessionToken(@Nullable String value) {
        setProperty("session_token", value);
    }

    /** Sets {@code profile}. */
    public void setProfile(@Nullable String value) {
        setProperty("profile", value);
    }

    /** Sets {@code credentials_provider}. */
    public void setCredentialsProvider(@Nullable String value) {
        setProperty("credentials_provider", value);
    }

    /** Sets {@code role_arn}. */
    public void setRoleArn(@Nullable String value) {
        setProperty("role_arn", value);
    }

    /** Sets {@code external_id}. */
    public void setExternalId(@Nullable String value) {
        setProperty("external_id", value);
    }

    /** Sets {@code role_session_name}. */
    public void setRoleSessionName(@Nullable String value) {
        setProperty("role_session_name", value);
    }

    /** Sets {@code role_session_duration}. */
    public void setRoleSessionDuration(int value) {
        setProperty("role_session_duration", String.valueOf(value));
    }

    /** Sets {@code mfa_serial}. */
    public void setMfaSerial(@Nullable String value) {
        setProperty("mfa_serial", value);
    }

    /** Sets {@code mfa_code}. */
    public void setMfaCode(@Nullable String value) {
        setProperty("mfa_code", value);
    }

    /** Sets {@code endpoint}. */
    public void setEndpoint(@Nullable String value) {
        setProperty("endpoint", value);
    }

    /** Sets {@code s3_endpoint}. */
    public void setS3Endpoint(@Nullable String value) {
        setProperty("s3_endpoint", value);
    }

    /** Sets {@code sts_endpoint}. */
    public void setStsEndpoint(@Nullable String value) {
        setProperty("sts_endpoint", value);
    }

    /** Sets {@code s3_url_style}. */
    public void setS3UrlStyle(@Nullable String value) {
        setProperty("s3_url_style", value);
    }

    /** Sets {@code s3_use_ssl}. */
    public void setS3UseSsl(boolean value) {
        setProperty("s3_use_ssl", String.valueOf(value));
    }

    /** Sets {@code s3_requester_pays}. */
    public void setS3RequesterPays(boolean value) {
        setProperty("s3_requester_pays", String.valueOf(value));
    }

    /** Sets {@code s3_kms_key_id}. */
    public void setS3KmsKeyId(@Nullable String value) {
        setProperty("s3_kms_key_id", value);
    }

    /** Sets {@code proxy_host}. */
    public void setProxyHost(@Nullable String value) {
        setProperty("proxy_host", value);
    }

    /** Sets {@code proxy_port}. */
    public void setProxyPort(int value) {
        setProperty("proxy_port", String.valueOf(value));
    }

    /** Sets {@code proxy_username}. */
    public void setProxyUsername(@Nullable String value) {
        setProperty("proxy_username", value);
    }

    /** Sets {@code proxy_password}. */
    public void setProxyPassword(@Nullable String value) {
        setProperty("proxy_password", value);
    }

    /** Sets {@code no_proxy}. */
    public void setNoProxy(@Nullable String value) {
        setProperty("no_proxy", value);
    }

    /** Sets {@code ca_cert_file}. */
    public void setCaCertFile(@Nullable String value) {
        setProperty("ca_cert_file", value);
    }

    /** Sets {@code retries}. */
    public void setRetries(int value) {
        setProperty("retries", String.valueOf(value));
    }

    /** Sets {@code retry_deadline_seconds}. */
    public void setRetryDeadlineSeconds(int value) {
        setProperty("retry_deadline_seconds", String.valueOf(value));
    }

    /** Sets {@code network_timeout_millis}. */
    public void setNetworkTimeoutMillis(int value) {
        setProperty("network_timeout_millis", String.valueOf(value));
    }

    /** Sets {@code log_level}. */
    public void setLogLevel(@Nullable String value) {
        setProperty("log_level", value);
    }

    /** Sets {@code log_path}. */
    public void setLogPath(@Nullable String value) {
        setProperty("log_path", value);
    }

    /** Sets {@code application_name}. */
    public void setApplicationName(@Nullable String value) {
        setProperty("application_name", value);
    }

    /** Sets {@code memory_limit}. */
    public void setMemoryLimit(@Nullable String value) {
        setProperty("memory_limit", value);
    }

    /** Sets {@code max_scan_bytes}. */
    public void setMaxScanBytes(@Nullable String value) {
        setProperty("max_scan_bytes", value);
    }

    /** Sets {@code threads}. */
    public void setThreads(int value) {
        setProperty("threads", String.valueOf(value));
    }

    /** Sets {@code temp_directory}. */
    public void setTempDirectory(@Nullable String value) {
        setProperty("temp_directory", value);
    }

    /** Sets {@code TimeZone}. */
    public void setTimeZone(@Nullable String value) {
        setProperty("TimeZone", value);
    }

    /** Sets {@code metadata_cache_seconds}. */
    public void setMetadataCacheSeconds(int value) {
        setProperty("metadata_cache_seconds", String.valueOf(value));
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        Failures.requireNotNegative("login timeout", seconds);
        loginTimeout = seconds;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    /** Only remembered: the driver logs to {@link #getParentLogger}. */
    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public Logger getParentLogger() {
        return Logging.PARENT;
    }

    @Override
    public ConnectionBuilder createConnectionBuilder() throws SQLException {
        throw Failures.unsupported("Connection builders");
    }

    @Override
    public ShardingKeyBuilder createShardingKeyBuilder() throws SQLException {
        throw Failures.unsupported("Sharding keys");
    }
}
