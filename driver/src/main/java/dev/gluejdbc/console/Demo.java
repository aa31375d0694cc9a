package dev.gluejdbc.console;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs {@code demo.sql} on an embedded catalog in a temporary folder, showing each statement before its result. */
final class Demo {
    private Demo() {}

    static void run(PrintWriter out) throws IOException, SQLException {
        Path folder = Files.createTempDirectory("glue-jdbc-demo");
        try (Connection connection = Shell.connect("jdbc:glue:local:" + folder);
                InputStream tour = Objects.requireNonNull(Demo.class.getResourceAsStream("demo.sql"))) {
            Shell shell = new Shell(connection, out, out);
            StatementReader statements =
                    new StatementReader(new InputStreamReader(tour, StandardCharsets.UTF_8), continued -> {});
            for (String sql = statements.next(); sql != null; sql = statements.next()) {
                out.println(sql);
                out.flush();
                shell.run(sql);
                out.println();
            }
        } finally {
            delete(folder);
        }
        out.println("That lake was temporary. To keep one, give the URL jdbc:glue:local:<folder>.");
        out.println("For your own Glue catalog, give jdbc:glue:<account id>?region=<region>.");
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
