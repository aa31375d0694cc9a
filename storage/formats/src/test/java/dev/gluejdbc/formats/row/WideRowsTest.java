package dev.gluejdbc.formats.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.formats.avro.AvroCodec;
import dev.gluejdbc.formats.avro.AvroFormat;
import dev.gluejdbc.formats.json.JsonSerDe;
import dev.gluejdbc.formats.text.LazySimple;
import dev.gluejdbc.formats.text.OpenCsv;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A full batch of 5,000 columns would take twice the memory that these tests have. */
class WideRowsTest {
    private static final List<Field> COLUMNS = IntStream.range(0, 5000)
            .mapToObj(column -> new Field("c" + column, SimpleType.INTEGER))
            .toList();
    private static final Function<String, Optional<String>> NO_SETTINGS = name -> Optional.empty();

    @Test
    void linesComeInShortBatches() {
        assertShortBatches(
                LazySimple.of(NO_SETTINGS, List.of()), "1\n".repeat(200).getBytes(StandardCharsets.UTF_8));
        assertShortBatches(OpenCsv.of(NO_SETTINGS, List.of()), "1\n".repeat(200).getBytes(StandardCharsets.UTF_8));
        assertShortBatches(
                JsonSerDe.openX(NO_SETTINGS), "{\"c7\":1}\n".repeat(200).getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void avroComesInShortBatches() throws IOException {
        AvroFormat avro = AvroFormat.of(Optional.empty());

        assertShortBatches(
                avro,
                Rows.write(
                        (target, columns) -> avro.writer(target, columns, AvroCodec.NULL),
                        COLUMNS.subList(0, 1),
                        Collections.nCopies(200, "1")));
    }

    private static void assertShortBatches(RowFormat format, byte[] file) {
        assertThat(Rows.batchSizes(format, file, COLUMNS)).containsExactly(93, 93, 14);
    }
}
