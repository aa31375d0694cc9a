package dev.gluejdbc.it.slt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.Faults;
import dev.gluejdbc.it.BadNetwork;
import dev.gluejdbc.it.DriverJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every file under {@code it-tests/sql} on each of its targets but {@code live}, which only {@link SltCommand} runs. */
class SqlLogicIT {
    private static final Path ROOT = DriverJar.ROOT.resolve("it-tests/sql");

    static Stream<Arguments> runs() throws IOException {
        List<Arguments> runs = new ArrayList<>();
        for (Path file : Script.find(ROOT)) {
            Script script = Script.read(file);
            script.targets().stream()
                    .filter(target -> target != Target.LIVE)
                    .forEach(target ->
                            runs.add(Arguments.argumentSet(ROOT.relativize(file) + " on " + target, script, target)));
        }
        return runs.stream();
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource("runs")
    void passes(Script script, Target target) throws Exception {
        List<String> failures = Runner.run(script, target).failures();
        assertThat(failures).withFailMessage(() -> String.join("\n", failures)).isEmpty();
    }

    /** A short form of the run with {@link BadNetwork}'s faults on every file. */
    @Test
    void someFilesPassOnABadNetwork() throws Exception {
        Faults faults = new Faults(1, 0.1, Faults.QUICK);
        for (String file : List.of("catalog/insert.test", "catalog/partition-functions.test")) {
            Script script = Script.read(ROOT.resolve(file));
            assertThat(Runner.run(script, Target.SERVERS, temp -> Target.onServers(Optional.of(faults)))
                            .failures())
                    .isEmpty();
        }
        assertThat(faults.injected()).containsOnlyKeys(Faults.QUICK);
    }

    @AfterAll
    static void reportFaults() {
        BadNetwork.faults().ifPresent(System.out::println);
    }
}
