package dev.gluejdbc.formats.text;

import dev.gluejdbc.formats.fuzz.Decoded;
import dev.gluejdbc.formats.fuzz.FuzzTarget;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.spi.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The two text SerDes, for the fuzzer. The bits of an input's first byte choose the settings. */
public final class TextTarget implements FuzzTarget {
    private static final String SCALARS =
            "i INT, s VARCHAR, n DECIMAL(9, 2), f DOUBLE, b BOOLEAN, d DATE, t TIMESTAMP, x BLOB, c VARCHAR, w DECIMAL(38, 4)";
    private static final List<Field> FLAT = Rows.columns(SCALARS);
    private static final List<Field> NESTED =
            Rows.columns(SCALARS + ", l STRUCT(a BIGINT, s VARCHAR)[], m MAP(VARCHAR, FLOAT[])");
    private static final List<String> GLUE_TYPES =
            List.of("int", "string", "decimal(9,2)", "double", "boolean", "date", "timestamp", "binary", "char(3)");
    private static final List<Map.Entry<String, String>> SETTINGS = List.of(
            Map.entry("escape.delim", "\\"),
            Map.entry("serialization.escape.crlf", "true"),
            Map.entry("serialization.last.column.takes.rest", "true"),
            Map.entry("collection.delim", "§"),
            Map.entry("skip.footer.line.count", "1"),
            Map.entry("timestamp.formats", "dd/MMM/yy h:mm a Z,millis"),
            Map.entry("use.null.for.invalid.data", "true"));

    @Override
    public List<byte[]> seeds() {
        String row = "-7,é\\n,12.345,1e-3,true,2024-01-02,2024-01-02 03:04:05.6,YWJj,long,1.5e20";
        return Stream.concat(
                        FuzzTarget.texts(
                                List.of(0, 0b111111),
                                (row + ",1\3a\2\\N§2,k\0031\0042\2k\r\n1,,,,,,02/Jan/24 1:05 PM +0100\n\n")
                                        .replace(',', '\1'))
                                .stream(),
                        FuzzTarget.texts(
                                List.of(0b10000000, 0b11110000), row + "\n`1`,`a``b\nc\\``,,,,19000,1700000000000\r\n2")
                                .stream())
                .toList();
    }

    @Override
    public void read(byte[] input, MemoryBudget memory) throws IOException {
        Function<String, Optional<String>> settings = FuzzTarget.settings(input, SETTINGS);
        boolean quoted = FuzzTarget.chooses(input, SETTINGS.size());
        Decoded.parseAllAndSome(
                quoted ? OpenCsv.of(settings, GLUE_TYPES) : LazySimple.of(settings, GLUE_TYPES),
                FuzzTarget.content(input),
                quoted ? FLAT : NESTED,
                memory);
    }
}
