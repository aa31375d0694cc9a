package dev.gluejdbc.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The driver as it was where this checkout left another branch. */
final class MergeBase {
    private MergeBase() {}

    /** Builds it outside the checkout, unless the folder holds the jar from an earlier run. */
    static Path jar(String branch, Path folder) throws IOException, InterruptedException {
        String commit = run(Options.ROOT, "git", "merge-base", "--end-of-options", "HEAD", branch)
                .strip();
        System.out.printf("The base is %s.%n", commit);
        Path jar = Files.createDirectories(folder).resolve(commit + ".jar");
        if (Files.notExists(jar)) {
            System.err.println("Building " + jar);
            Path sources = Files.createTempDirectory("glue-jdbc-base");
            try {
                run(Options.ROOT, "git", "archive", "--output=" + sources.resolve("base.tar"), commit);
                run(sources, "tar", "xf", "base.tar");
                run(sources, "mvn", "-q", "-B", "-Dquick", "-Dmaven.test.skip", "-pl", "driver", "-am", "package");
                Files.move(sources.resolve("driver/target/glue-jdbc.jar"), jar);
            } finally {
                Folders.delete(sources);
            }
        }
        return jar;
    }

    private static String run(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed.\n" + output);
        }
        return output;
    }
}
