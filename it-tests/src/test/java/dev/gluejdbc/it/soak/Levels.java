package dev.gluejdbc.it.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Stream;

/** What this JVM holds. Sockets and nameless files are seen only on Linux. */
final class Levels {
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private Levels() {}

    /** The JDK's own pools, which start threads when they please, are left out. */
    static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.getName()
                        .matches("ForkJoinPool.*|CompletableFutureDelayScheduler|process reaper.*|Attach Listener"))
                .count();
    }

    static long sockets() {
        return openFiles().stream().filter(name -> name.startsWith("socket:")).count();
    }

    /** A file that is to vanish with its process has no name while it is open. */
    static long filesIn(Path folder) {
        return list(folder).size()
                + openFiles().stream()
                        .filter(name -> name.startsWith(folder.toString()))
                        .count();
    }

    static long heapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** What the driver has reserved for all connections, besides its caches. No SQL shows that. */
    static long reservedBytes(Connection connection) {
        return budget(connection, false) - cachedBytes(connection);
    }

    static long cachedBytes(Connection connection) {
        return budget(connection, true);
    }

    private static long budget(Connection connection, boolean ofCaches) {
        try {
            Object runtime = connection
                    .getClass()
                    .getClassLoader()
                    .loadClass("dev.gluejdbc.runtime.SharedRuntime")
                    .getMethod("acquire")
                    .invoke(null);
            Object all = call(runtime, "memory");
            long used = (Long) call(ofCaches ? call(all, "dispensable") : all, "used");
            call(runtime, "release");
            return used;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    private static List<String> openFiles() {
        return list(DESCRIPTORS).stream().flatMap(Levels::targetOf).toList();
    }

    private static Stream<String> targetOf(Path descriptor) {
        try {
            return Stream.of(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
            return Stream.empty();
        }
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return files.toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
