package dev.gluejdbc.jdbc;

import java.util.Locale;

/** The properties that describe the catalog to attach. Besides these, any setting can be a connection property. */
enum ConnectionProperty {
    REGION("The AWS region of the catalog. By default, the one that the AWS CLI would use."),
    ENDPOINT("The URL of Glue, if it is not AWS's own."),
    S3_ENDPOINT("The URL of S3, if it is not AWS's own."),
    DEFAULT_SCHEMA("The Glue database that is current at first. By default, \"default\"."),
    DEFAULT_LOCATION("The S3 prefix under which new schemas and tables are put.");

    private final String description;

    ConnectionProperty(String description) {
        this.description = description;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String description() {
        return description;
    }
}
