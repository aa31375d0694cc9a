package dev.gluejdbc.bench;

import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The program whose start is timed. It takes a URL and a query, and prints the first cell. */
final class FirstRow {
    private FirstRow() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(arguments[1])) {
            report(rows.next() ? rows.getString(1) : "no row");
        }
    }

    /** The first line stops the clock. The CPU seconds and the number of loaded classes follow it. */
    static void report(String answer) {
        System.out.println(answer);
        System.out.println(Job.cpuSeconds());
        System.out.println(ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
    }
}
