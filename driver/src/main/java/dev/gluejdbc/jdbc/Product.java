package dev.gluejdbc.jdbc;

import java.util.ResourceBundle;

/** The driver's name and version. */
public final class Product {
    public static final String NAME = "glue-jdbc";
    public static final String VERSION =
            ResourceBundle.getBundle("dev.gluejdbc.jdbc.product").getString("version");

    private Product() {}

    public static int majorVersion() {
        return versionPart(0);
    }

    public static int minorVersion() {
        return versionPart(1);
    }

    private static int versionPart(int index) {
        return Integer.parseInt(VERSION.split("\\.", -1)[index]);
    }
}
