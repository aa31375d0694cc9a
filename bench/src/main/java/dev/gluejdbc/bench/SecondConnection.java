package dev.gluejdbc.bench;

import dev.gluejdbc.compose.Lake;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.compose.Proxy;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** What connecting costs while an equal connection is open, as it is in a pool and in DBeaver. */
public final class SecondConnection {
    /** {@code firstClients} are the SDK's clients that the first connection built, to show that they can be counted. */
    public record Cost(double milliseconds, int requests, int firstClients, int newClients) {}

    private SecondConnection() {}

    /** The first connection runs the query, so that it has built all that it needs. */
    public static Cost measure(String driverClassPath, Lake lake, String query)
            throws IOException, InterruptedException {
        try (Proxy glue = new Proxy(lake.aws().glueEndpoint());
                Proxy s3 = new Proxy(lake.aws().s3Endpoint())) {
            String url = LocalAws.jdbcUrl(glue.endpoint(), s3.endpoint()) + "&default_schema=" + lake.database();
            Process process = Engine.driver(driverClassPath, List.of(), url, List.of())
                    .java(Program.class, url, query)
                    .start();
            try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
                String firstClients = out.readLine();
                glue.takeRequests();
                s3.takeRequests();
                process.getOutputStream().close();
                List<String> second = out.lines().toList();
                if (process.waitFor() != 0) {
                    throw new IOException("Connecting twice to " + url + " failed.");
                }
                return new Cost(
                        Double.parseDouble(second.get(0)),
                        glue.takeRequests().size() + s3.takeRequests().size(),
                        Integer.parseInt(firstClients),
                        Integer.parseInt(second.get(1)) - Integer.parseInt(firstClients));
            }
        }
    }

    /** Connects, and connects again when its input ends. */
    static final class Program {
        private static final Pattern CLIENTS =
                Pattern.compile("(?m)^\\s*\\d+:\\s+(\\d+)\\s+\\d+\\s+\\S+\\.awssdk\\.(services|http)\\.[\\w.]+Client$");

        private Program() {}

        public static void main(String[] arguments) throws SQLException, IOException, JMException {
            try (Connection first = DriverManager.getConnection(arguments[0]);
                    Statement statement = first.createStatement()) {
                statement.executeQuery(arguments[1]).next();
                System.out.println(clients());
                System.in.readAllBytes();
                long start = System.nanoTime();
                Connection second = DriverManager.getConnection(arguments[0]);
                System.out.println((System.nanoTime() - start) / 1e6);
                System.out.println(clients());
                second.close();
            }
        }

        /** The SDK's service and HTTP clients on the heap. */
        private static int clients() throws JMException {
            String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            return CLIENTS.matcher(histogram)
                    .results()
                    .mapToInt(line -> Integer.parseInt(line.group(1)))
                    .sum();
        }
    }
}
