package dev.gluejdbc.jdbc;

import static java.util.Map.entry;

import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.session.Extensions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The properties that are understood, under our names and those of Athena's and DuckDB's drivers. */
final class PropertyNames {
    /** These tune how Athena runs a query and hands over its result, which has no counterpart here. */
    static final List<String> IGNORED = List.of(
            "WorkGroup", "OutputLocation", "S3OutputLocation", "ResultFetcher", "FetchSize", "jdbc_stream_results");

    /** Of several names for one property, the earlier wins. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            entry("user", "UID"),
            entry("password", "PWD"),
            entry("catalog_name", "Catalog"),
            entry("default_schema", "Database Schema"),
            entry("read_only", "access_mode duckdb.read_only"),
            entry("proxy_host", "http_proxy"),
            entry("proxy_username", "http_proxy_username ProxyUID"),
            entry("proxy_password", "http_proxy_password ProxyPWD"),
            entry("region", "AwsRegion s3_region"),
            entry("access_key_id", "key_id s3_access_key_id"),
            entry("secret_access_key", "secret s3_secret_access_key"),
            entry("session_token", "s3_session_token"),
            entry("profile", "ProfileName AwsCredentialsProviderArguments"),
            entry("credentials_provider", "AwsCredentialsProviderClass chain provider"),
            entry("role_arn", "assume_role_arn"),
            entry("role_session_duration", "Duration"),
            entry("no_proxy", "ProxyExemptHosts NonProxyHosts"),
            entry("retries", "NumRetries MaxErrorRetry http_retries"),
            entry("application_name", "custom_user_agent"));

    private static final List<String> TRUTH_VALUES = List.of("true", "false");

    private static final Map<String, List<String>> CHOICES = Map.of(
            "nested_types", List.of("objects", "json"),
            "log_level", List.of("off", "error", "warn", "info", "debug", "trace"),
            "credentials_provider", List.of("default_chain", "env", "profile", "web_identity", "container", "instance"),
            "s3_url_style", List.of("path", "vhost"));

    private PropertyNames() {}

    /** The connection's own properties, then the settings that none of those stands for. */
    static List<Setting<?>> all() {
        List<String> covered = Arrays.stream(ConnectionProperty.values())
                .flatMap(property -> aliasesOf(property.key()).stream())
                .toList();
        return Stream.<Setting<?>>concat(
                        Arrays.stream(ConnectionProperty.values()).map(ConnectionProperty::declaration),
                        Extensions.installed().settings().stream().filter(setting -> !covered.contains(setting.name())))
                .toList();
    }

    static List<String> aliasesOf(String name) {
        return ALIASES.containsKey(name) ? List.of(ALIASES.get(name).split(" ")) : List.of();
    }

    static Stream<String> withAliases(String name) {
        return Stream.concat(Stream.of(name), aliasesOf(name).stream());
    }

    /** What a tool may offer in a list. */
    static List<String> choicesOf(Setting<?> property) {
        return TRUTH_VALUES.contains(property.defaultText())
                ? TRUTH_VALUES
                : CHOICES.getOrDefault(property.name(), List.of());
    }

    /** Names ignore case and underscores. */
    static String keyOf(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
