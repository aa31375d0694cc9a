package dev.gluejdbc.jdbc.connect;

import dev.gluejdbc.runtime.Setting;
import java.util.Locale;

/** The properties that only a connection has. Besides these, any setting can be a connection property. */
enum ConnectionProperty {
    USER(
            "An AWS access key id, for a tool's login form. Any other name is tried only if no credentials are found.",
            ""),
    PASSWORD("The secret access key of user.", ""),
    CATALOG_NAME("What the URL's catalog is called in SQL and in tools.", "glue"),
    DEFAULT_SCHEMA("The Glue database that is current at first. By default, \"default\".", ""),
    DEFAULT_LOCATION("The S3 prefix under which new schemas and tables are put.", ""),
    SCHEMAS(
            "The Glue databases that listings show, such as sales,logs_*. Queries can read the others too. By default, all.",
            ""),
    ENDPOINT("The URL of Glue, if it is not AWS's own.", ""),
    READ_ONLY(
            "Whether to refuse COPY TO and every change outside the catalog temp. setReadOnly cannot lift it.",
            "false"),
    NESTED_TYPES("How lists, structs and maps appear: as JDBC objects, or as VARCHAR that holds JSON.", "objects"),
    PROXY_PORT("The port of http_proxy.", ""),
    LOG_LEVEL(
            "How much the driver logs while this connection is open. By default nothing, or info with a log_path.", ""),
    LOG_PATH("The file to append the log to, or a folder for glue-jdbc.log. By default, standard error.", "");

    private final String description;
    private final String defaultText;

    ConnectionProperty(String description, String defaultText) {
        this.description = description;
        this.defaultText = defaultText;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isCatalogOption() {
        return this == DEFAULT_SCHEMA || this == DEFAULT_LOCATION || this == SCHEMAS || this == ENDPOINT;
    }

    /** In the form that settings have, so that both are described alike. */
    Setting<String> declaration() {
        Setting<String> text = Setting.text(key(), description, defaultText);
        return switch (this) {
            case USER -> text.alsoNamed("UID");
            case PASSWORD -> Setting.password(key(), description).alsoNamed("PWD");
            case CATALOG_NAME -> text.alsoNamed("Catalog");
            case DEFAULT_SCHEMA -> text.alsoNamed("Database", "Schema");
            case READ_ONLY -> text.alsoNamed("access_mode", "duckdb.read_only").offering("true", "false");
            case NESTED_TYPES -> text.offering("objects", "json");
            case LOG_LEVEL -> text.offering("off", "error", "warn", "info", "debug", "trace");
            default -> text;
        };
    }
}
