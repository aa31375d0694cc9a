package dev.gluejdbc.bench;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * The work of one engine's JVM. It uses nothing but the JDK, so that the engine has the class path to itself.
 *
 * @param rounds each list of trials runs all its passes before the next begins
 */
record Job(String url, Map<String, String> properties, List<String> setup, List<List<Trial>> rounds, int passes)
        implements Serializable {
    /** @param cpuSeconds of the whole process during each trial's last pass, compilers and collectors included */
    record Result(Map<String, Measurement> measurements, Map<String, Double> cpuSeconds) implements Serializable {}

    /** Replaces the job in the given file with its result. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path file = Path.of(arguments[0]);
        Stored.write(file, Stored.read(file, Job.class).run());
    }

    private Result run() throws SQLException {
        Properties settings = new Properties();
        settings.putAll(properties);
        Map<String, Measurement> measurements = new HashMap<>();
        Map<String, Double> cpuSeconds = new HashMap<>();
        try (Connection connection = DriverManager.getConnection(url, settings);
                Statement statement = connection.createStatement()) {
            for (String sql : setup) {
                statement.execute(sql);
            }
            for (List<Trial> round : rounds) {
                for (int pass = 0; pass < passes; pass++) {
                    for (Trial trial : round) {
                        Measurement before = measurements.getOrDefault(trial.name(), Measurement.NONE);
                        if (before.failure() == null) {
                            double start = cpuSeconds();
                            measurements.put(trial.name(), measure(statement, trial, before));
                            cpuSeconds.put(trial.name(), cpuSeconds() - start);
                        }
                    }
                }
            }
        }
        return new Result(measurements, cpuSeconds);
    }

    static double cpuSeconds() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .map(time -> time.toNanos() / 1e9)
                .orElse(Double.NaN);
    }

    private static Measurement measure(Statement statement, Trial trial, Measurement before) {
        try {
            for (String sql : trial.prelude()) {
                statement.execute(sql);
            }
            long start = System.nanoTime();
            if (trial.expected() == null) {
                statement.execute(trial.sql());
                return before.withPass((System.nanoTime() - start) / 1e9);
            }
            Answer answer = Answer.of(statement, trial.sql());
            double seconds = (System.nanoTime() - start) / 1e9;
            return before.withPass(seconds, answer, trial.expected());
        } catch (SQLException failure) {
            failure.printStackTrace(System.err);
            return Measurement.failed(failure.toString());
        }
    }
}
