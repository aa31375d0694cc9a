package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's example in Java, as a newcomer would paste it. */
class ReadmeIT {
    @TempDir
    Path folder;

    @Test
    void theProgramCompilesAndPrintsWhatTheReadmeSays() throws Exception {
        Path source = Files.writeString(folder.resolve("Example.java"), firstBlock("java"));

        Program.Exit exit = Program.onClassPath(DriverJar.PATH.toString(), source.toString())
                .run(folder);

        assertThat(exit.err()).isEmpty();
        assertThat(exit.out()).isEqualToNormalizingNewlines(firstBlock("text"));
    }

    @Test
    void theDependencyIsWhatTheBuildInstalls() throws IOException {
        assertThat(Files.readString(PublicationIT.POM))
                .containsIgnoringWhitespaces(firstBlock("xml").replaceAll("</?dependency>", ""));
    }

    private static String firstBlock(String language) throws IOException {
        String readme = Files.readString(DriverJar.ROOT.resolve("README.md"));
        String fence = "```" + language + "\n";
        assertThat(readme).contains(fence);
        int start = readme.indexOf(fence) + fence.length();
        return readme.substring(start, readme.indexOf("```", start));
    }
}
