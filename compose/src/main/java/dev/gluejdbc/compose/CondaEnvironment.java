package dev.gluejdbc.compose;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Installs programs from conda-forge with micromamba, once for each definition, into the user's cache folder. */
public final class CondaEnvironment {
    private CondaEnvironment() {}

    static boolean isAvailable() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "micromamba")));
    }

    /** Returns the folder of the environment that a resource beside {@code owner} defines. */
    public static synchronized Path install(Class<?> owner, String resource) throws IOException, InterruptedException {
        byte[] definition;
        try (InputStream in = owner.getResourceAsStream(resource)) {
            definition = in.readAllBytes();
        }
        String userCache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        Path home = Files.createDirectories(
                Path.of(userCache, "glue-jdbc", Integer.toHexString(Arrays.hashCode(definition))));
        Path environment = home.resolve("environment");
        Path installed = home.resolve("installed");
        try (FileChannel lock =
                FileChannel.open(home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (Files.notExists(installed)) {
                create(environment, Files.write(home.resolve(resource), definition), home.resolve("log"));
                Files.createFile(installed);
            }
        }
        return environment;
    }

    private static void create(Path environment, Path definition, Path log) throws IOException, InterruptedException {
        System.err.println("Installing " + definition + " from conda-forge");
        Process micromamba = new ProcessBuilder(
                        "micromamba",
                        "create",
                        "--yes",
                        "--override-channels",
                        "--channel=conda-forge",
                        "--prefix=" + environment,
                        "--file=" + definition)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (micromamba.waitFor() != 0) {
            throw new IOException("micromamba could not install " + definition + ":\n" + Files.readString(log));
        }
    }
}
