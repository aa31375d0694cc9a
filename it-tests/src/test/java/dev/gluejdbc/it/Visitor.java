package dev.gluejdbc.it;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** For each URL, prints who read the table of {@link FakeAws}, or the failure. {@code -Dname=value} sets a property. */
final class Visitor {
    static final String QUERY = "SELECT DISTINCT trim(reader) FROM t ORDER BY 1";

    private Visitor() {}

    public static void main(String[] steps) {
        for (String step : steps) {
            if (step.startsWith("-D")) {
                String[] property = step.substring(2).split("=", 2);
                System.setProperty(property[0], property[1]);
            } else {
                System.out.println(visit(step));
            }
        }
    }

    private static String visit(String url) {
        try (Connection connection = DriverManager.getConnection(url)) {
            return String.join(",", Sql.rows(connection, QUERY));
        } catch (SQLException failure) {
            return failure.getSQLState() + " " + failure.getMessage();
        }
    }
}
