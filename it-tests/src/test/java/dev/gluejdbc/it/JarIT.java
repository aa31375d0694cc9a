package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the jar holds. Anything outside our own package could clash with the host program's libraries. */
class JarIT {
    private static List<String> files;

    @BeforeAll
    static void list() throws IOException {
        try (ZipFile jar = new ZipFile(DriverJar.PATH.toFile())) {
            files = jar.stream()
                    .filter(file -> !file.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    /** zstd-jni cannot move: its native symbols hold the package name. */
    @Test
    void everyClassButZstdsIsInOurPackage() {
        assertThat(files).contains("dev/gluejdbc/GlueDriver.class");
        assertThat(files)
                .filteredOn(file -> file.endsWith(".class"))
                .filteredOn(file -> !file.startsWith("dev/gluejdbc/") && !file.startsWith("com/github/luben/zstd/"))
                .isEmpty();
    }

    @Test
    void theOnlyServiceOfferedToTheHostIsTheDriver() {
        assertThat(files)
                .filteredOn(file -> file.startsWith("META-INF/services/") && !file.contains("/dev.gluejdbc."))
                .containsExactly("META-INF/services/java.sql.Driver");
    }

    @Test
    void noOtherEngineAndNoHadoopIsInside() {
        assertThat(files)
                .filteredOn(file -> file.matches(".*(duckdb|org/apache/hadoop|io/trino|testcontainers|junit).*"))
                .isEmpty();
    }
}
