package dev.gluejdbc.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.fuzz.Decoded;
import dev.gluejdbc.formats.fuzz.FuzzTarget;
import dev.gluejdbc.formats.row.Cuts;
import dev.gluejdbc.formats.row.RowFormat;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code read_csv} with its detection, for the fuzzer. The bits of an input's first byte choose the options. */
public final class CsvTarget implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
        return FuzzTarget.texts(
                List.of(0, 0b1110, 0b110000),
                "Title\n\nid;name;price;day\r\n1;`a``b\nc`;1.234,5;31.12.2024 1:05 PM\n2; é ;(2,0);30.12.2024 10:00\n",
                "sep=|\na|b|c\nyes|1'234.5|Dec 31, 2024\nno|12.50-|Jan 1, 2025\n||\n\032",
                "a, b, c\n2024-01-02T03:04:05+01:00, 13:05, `x\\`y`\n2024-01-02 03:04:05Z, 1:05:59.5 PM, 'z'\n",
                "1\t1e3\t13/02/24\n2\tNaN\t31/12/24\n");
    }

    @Override
    public void read(byte[] input, MemoryBudget memory) throws IOException {
        CsvOptions options = new CsvOptions(
                new CsvOptions.Syntax(
                        Optional.of("§").filter(delimiter -> FuzzTarget.chooses(input, 0)),
                        Optional.empty(),
                        Optional.empty(),
                        FuzzTarget.chooses(input, 1) ? "#" : "",
                        FuzzTarget.chooses(input, 7) ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8,
                        !FuzzTarget.chooses(input, 2),
                        CsvOptions.DEFAULT_LINE_BYTES),
                new CsvOptions.Rows(
                        true,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(1L).filter(rows -> FuzzTarget.chooses(input, 6)),
                        FuzzTarget.chooses(input, 3),
                        FuzzTarget.chooses(input, 4),
                        true),
                CsvOptions.Columns.of(List.of()),
                new CsvOptions.Values(
                        List.of(""),
                        true,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        ZoneOffset.UTC));
        byte[] file = FuzzTarget.content(input);
        Reservation sample = memory.reservation("a sample");
        CsvSchema schema =
                new CsvSchema(List.of(Sample.of("f", new ByteArrayInputStream(file), options, sample)), options);
        List<Field> fields = schema.fields().stream()
                .map(field -> field.type() == SimpleType.NULL ? new Field(field.name(), SimpleType.VARCHAR) : field)
                .toList();
        RowFormat format = schema.format(fields, !FuzzTarget.chooses(input, 5));
        if (format.cuts() instanceof Cuts.AtLineEnds) {
            assertThat(format.distanceToRow(ByteSlice.of(file), sample)).isBetween(0, Math.max(0, file.length - 1));
        }
        if (options.rows().ignoreErrors()) {
            // Which rows are left out depends on the columns that are read.
            Decoded.parse(
                    format,
                    file,
                    fields,
                    IntStream.range(0, fields.size()).boxed().toList(),
                    memory);
        } else {
            Decoded.parseAllAndSome(format, file, fields, memory);
        }
    }
}
