package dev.gluejdbc.formats.json;

import dev.gluejdbc.formats.fuzz.Decoded;
import dev.gluejdbc.formats.fuzz.FuzzTarget;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.spi.Field;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The JSON readers, for the fuzzer. The bits of an input's first byte choose the settings. */
public final class JsonTargets {
    private JsonTargets() {}

    /** {@code read_json}, with detection. */
    public static final class Detected implements FuzzTarget {
        @Override
        public List<byte[]> seeds() {
            return FuzzTarget.texts(
                    List.of(0, 1, 2),
                    "{`i`:1,`d`:1.5e3,`b`:true,`s`:`\\u00e9`,`big`:18446744073709551615}\r\n{`i`: 2, `d`: 1, `b`: null}",
                    "[\n {`a`: {`b`: [1, 2], `c`: {`d`: null}}},\n null,\n {`a`: {`c`: {`d`: `x`}, `e`: [[]]}}\n]\n",
                    "{`day`:`2024-01-02`,`t`:`2024-01-02T03:04:05+02:00`,`c`:`03:04:05`,`o`:`13-02-2024`,`u`:`550e8400-e29b-41d4-a716-446655440000`}",
                    "{`A`:1,`a`:[1,`x`],``:{}}\n{`m`:{`k`:1,`j`:2,`i`:3}}\n",
                    "[1,2,3,4,5]\n[3]\n");
        }

        @Override
        public void read(byte[] input, MemoryBudget memory) throws IOException {
            JsonOptions options = new JsonOptions(
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    FuzzTarget.chooses(input, 0),
                    JsonOptions.USUAL_OBJECT_SIZE,
                    FuzzTarget.chooses(input, 1)
                            ? new JsonOptions.Sampling(FuzzTarget.chooses(input, 2) ? 1 : 9, 3, 0.1, 3)
                            : JsonOptions.Sampling.USUAL,
                    ZoneOffset.UTC);
            byte[] file = FuzzTarget.content(input);
            JsonDetection detection = new JsonDetection(options, memory.reservation("a sample"));
            detection.sample(new ByteArrayInputStream(file));
            JsonDetection.Result found = detection.finish();
            Decoded.parseAllAndSome(found.format(), file, found.columns(), memory);
        }
    }

    /** The two SerDes. */
    public static final class Tables implements FuzzTarget {
        private static final List<Field> COLUMNS = Rows.columns(
                "i INT, s VARCHAR, n DECIMAL(9, 2), f DOUBLE, b BOOLEAN, d DATE, t TIMESTAMP, x BLOB, l BIGINT[], m MAP(INT, VARCHAR[]), r STRUCT(a_b INT, s VARCHAR)");
        private static final List<Map.Entry<String, String>> SETTINGS = List.of(
                Map.entry("ignore.malformed.json", "true"),
                Map.entry("use.null.for.invalid.data", "true"),
                Map.entry("strip.outer.array", "true"),
                Map.entry("dots.in.keys", "true"),
                Map.entry("mapping.s", "i"),
                Map.entry("skip.header.line.count", "1"),
                Map.entry("timestamp.formats", "dd/MM/yyyy HH:mm"));

        @Override
        public List<byte[]> seeds() {
            return FuzzTarget.texts(
                    List.of(0, 3, 0b1111111, 0b10000000),
                    "{`i`:7,`other`:`passed over`,`n`:-12.345,`S`:{`k`:[1]},`f`:1e-3,`b`:`true`,`more`:`"
                            + "x".repeat(64) + "`},\r\n{`_col0`:1}",
                    "{`d`:`2024-01-02`,`t`:`2024-01-02T03:04:05.6+01:00`,`x`:`YWJj`}{`d`:19000,`t`:1700000000.5}\n",
                    "{`l`:[1,null],`m`:{`1`:[`é`],`1`:`lone`},`r`:{`a.b`:1,`s`:`\\ud83d\\ude00`}}\n\n{`l`:5}");
        }

        @Override
        public void read(byte[] input, MemoryBudget memory) throws IOException {
            Function<String, Optional<String>> settings = FuzzTarget.settings(input, SETTINGS);
            JsonSerDe serDe =
                    FuzzTarget.chooses(input, SETTINGS.size()) ? JsonSerDe.hive(settings) : JsonSerDe.openX(settings);
            Decoded.parseAllAndSome(serDe, FuzzTarget.content(input), COLUMNS, memory);
        }
    }
}
