package dev.gluejdbc.compose;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The servers as child processes, from the conda environment of {@code servers.yml}. */
final class ProcessServers implements Servers {
    /**
     * Runs a server in the folder {@code $0} until standard input ends, which it does however this JVM exits. The shell
     * outlasts the signals that a terminal sends to the whole process group, so that it can still clean up.
     */
    private static final String WATCHDOG = """
            "$@" </dev/null >log 2>&1 &
            trap '' HUP INT TERM
            read -r _
            kill -9 $!
            wait
            rm -rf "$0"
            """;

    private final Map<Path, Process> watchdogs = new LinkedHashMap<>();

    ProcessServers(Ports ports) throws IOException, InterruptedException {
        Path programs =
                CondaEnvironment.install(ProcessServers.class, "servers.yml").resolve("bin");
        launch(programs.resolve("moto_server"), "-H", "127.0.0.1", "-p", String.valueOf(ports.glue()));
        launch(
                programs.resolve("weed"),
                "server",
                "-dir=.",
                // Without both of these, SeaweedFS listens on the machine's outer address.
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=1024",
                "-master.port=" + ports.master(),
                "-volume.max=1000",
                "-volume.port=" + ports.volume(),
                "-filer.port=" + ports.filer(),
                "-s3",
                "-s3.port=" + ports.s3(),
                "-s3.port.iceberg=0");
    }

    private void launch(Path program, String... arguments) throws IOException {
        Path folder = Files.createTempDirectory("glue-jdbc-" + program.getFileName());
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", WATCHDOG, folder.toString(), program.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.command().addAll(List.of(arguments));
        LocalAws.isolate(builder.environment());
        watchdogs.put(folder, builder.start());
    }

    @Override
    public String logs() throws IOException {
        StringBuilder logs = new StringBuilder();
        for (Path folder : watchdogs.keySet()) {
            logs.append(Files.readString(folder.resolve("log")));
        }
        return logs.toString();
    }

    @Override
    public void close() throws IOException {
        for (Process watchdog : watchdogs.values()) {
            watchdog.getOutputStream().close();
            watchdog.onExit().join();
        }
    }
}
