package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The real sqlline, in a JVM of its own. */
class SqllineIT extends OnShop {
    @Test
    void runsAScriptOfCommandsAndStatements() throws Exception {
        Path script = Files.writeString(folder.resolve("script.sql"), """
            !dbinfo
            !typeinfo
            !tables
            !primarykeys orders
            !indexes orders
            !columns orders
            CREATE TABLE leap AS FROM orders WHERE day = {d '2024-02-29'};
            SELECT id, total, placed, tags, address, notes FROM leap ORDER BY id LIMIT 1;
            SELECT nothing FROM leap;
            SELECT count(*) AS kept FROM leap;
            """);

        Program.Exit exit = Program.besideDriver(
                        DriverJar.ROOT.resolve("it-tests/target/sqlline.jar"), "sqlline.SqlLine")
                .run(
                        folder,
                        "-u",
                        url() + "&schemas=" + lake.database(),
                        "-n",
                        "",
                        "-p",
                        "",
                        "--isolation=TRANSACTION_NONE",
                        "--outputformat=csv",
                        "--force=true",
                        "-f",
                        script.toString());

        assertThat(exit.err().lines().filter(line -> line.startsWith("Error") || line.contains("not supported")))
                .singleElement()
                .asString()
                .contains("nothing");
        assertThat(exit.err()).contains("150 rows affected", "state=42703");
        assertThat(exit.out()).contains(lake.database() + "','orders','TABLE'", "'orders','day','91','DATE'");
        assertThat(exit.out().lines())
                .contains(
                        "'150','37.50','2024-02-29 12:30:00.0','[new, gift]','{''city'': Bern, ''zip'': 3011}','{floor=2}'")
                .containsSequence("'kept'", "'150'");
    }
}
