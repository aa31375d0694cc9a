package dev.gluejdbc.formats.parquet;

import static dev.gluejdbc.formats.parquet.HandmadeFile.editChunk;
import static dev.gluejdbc.formats.parquet.HandmadeFile.editFooter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Comparison.Operator;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.SimpleType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedFilesTest {
    private static final int ROWS = 150;
    private static final byte[] FILE = TestFiles.column(SimpleType.BIGINT, 2, 1L, 2L, 3L, 4L);

    /** A flipped byte may spell a type or an encoding that we refuse, which is as good as being called damaged. */
    private static final Set<SqlState> EXPLAINED = EnumSet.of(SqlState.CORRUPT_DATA, SqlState.NOT_SUPPORTED);

    @TempDir
    private Path folder;

    @Test
    void aFileCutShortAnywhereIsCorrupt() {
        for (int length = 0; length < FILE.length; length++) {
            assertCorrupt(Arrays.copyOf(FILE, length));
        }
    }

    @Test
    void aFileThatLostItsStartIsCorrupt() {
        for (int lost = 1; lost < FILE.length; lost++) {
            assertCorrupt(Arrays.copyOfRange(FILE, lost, FILE.length));
        }
    }

    /** DuckDB writes no checksums, so a flip can change a value unnoticed; it must do no worse than that. */
    @ParameterizedTest
    @CsvSource({"V1, uncompressed", "V2, uncompressed", "V1, snappy", "V2, zstd", "V1, gzip", "V1, lz4_raw"})
    void anyFlippedByteIsExplainedOrLosesNoRows(String version, String codec) throws Exception {
        byte[] file;
        try (DuckDb duckDb = new DuckDb()) {
            file = duckDb.write(
                    folder.resolve("file.parquet"),
                    """
                    SELECT i::INTEGER AS n, nullif(i %% 5, 0) AS few, 'text' || nullif(i, 9) AS s, 'k' || i %% 3 AS k,
                        i %% 3 = 0 AS b, (i / 4)::FLOAT AS f, (i %% 7)::DECIMAL(30, 2) AS d
                    FROM range(%d) AS t(i)
                    """.formatted(ROWS),
                    "PARQUET_VERSION %s, COMPRESSION %s, WRITE_BLOOM_FILTER false".formatted(version, codec));
        }
        assertFlipsAreExplained(file, ROWS, 1);
    }

    @ParameterizedTest
    @CsvSource({"V1, uncompressed, 1", "V2, uncompressed, 2", "V1, brotli, 5"})
    void soIsOneInNestedColumns(String version, String codec, int stride) throws Exception {
        try (DuckDb duckDb = new DuckDb()) {
            byte[] file = duckDb.write(
                    folder.resolve("file.parquet"),
                    """
                    SELECT if(i % 5 = 0, NULL, [{a: nullif(x, 1), b: ['é' || i]} FOR x IN range(i % 4)]) AS l,
                        MAP {i: 'k'} AS m
                    FROM range(20) AS t(i)
                    """,
                    "PARQUET_VERSION %s, COMPRESSION %s, WRITE_BLOOM_FILTER false".formatted(version, codec));
            assertFlipsAreExplained(file, 20, stride);
        }
    }

    /** Damages every so many bytes in turn. */
    static void assertFlipsAreExplained(byte[] file, int rows, int stride) {
        Random random = new Random(1);
        int explained = 0;
        for (int position = 0; position < file.length; position += stride) {
            for (int flip : new int[] {0xFF, 1 << random.nextInt(Byte.SIZE)}) {
                byte[] damaged = file.clone();
                damaged[position] ^= (byte) flip;
                try {
                    assertThat(countRows(damaged))
                            .as("byte %d ^ %d", position, flip)
                            .isEqualTo(rows);
                } catch (QueryException failure) {
                    assertThat(failure.state()).as(failure.getMessage()).isIn(EXPLAINED);
                    assertThat(failure.getMessage()).contains(TestScan.NAME);
                    explained++;
                }
            }
        }
        assertThat(explained).isPositive();
    }

    @Test
    void aFlipInOurOwnPagesFailsTheChecksum() {
        byte[] damaged = FILE.clone();
        damaged[(int) new TestScan(FILE).plan().get(0).ranges().get(0).end() - 1] ^= 1;

        assertThatThrownBy(() ->
                        new TestScan(damaged).where("c", Operator.LESS, 9L).rows())
                .hasMessageContainingAll("checksum", "\"c\"", TestScan.NAME);
    }

    @Test
    void countsThatDisagreeAreCorrupt() throws IOException {
        assertCorrupt(editFooter(FILE, footer -> footer.getRow_groups().remove(1)));
        assertCorrupt(editChunk(FILE, chunk -> chunk.setNum_values(1)));
        assertCorrupt(editChunk(FILE, chunk -> chunk.setTotal_compressed_size(Long.MAX_VALUE)));
        assertCorrupt(editChunk(FILE, chunk -> chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() - 1)));
    }

    @Test
    void aPageWhoseHeaderCountsOtherNullsThanItsLevelsIsCorrupt() throws IOException {
        byte[] file = new HandmadeFile(Type.INT32, element -> {})
                .page(HandmadeFile.Layout.SECOND_VERSION, List.of(true, false, true), Encoding.PLAIN, new byte[8])
                .build();

        assertCorrupt(HandmadeFile.editPage(
                file, header -> header.getData_page_header_v2().setNum_nulls(2)));
        assertThat(countRows(HandmadeFile.editPage(
                        file, header -> header.getData_page_header_v2().setNum_nulls(0))))
                .isEqualTo(3);
    }

    @Test
    void aTimeOutsideTheDayIsCorrupt() {
        long day = Interval.MICROSECONDS_PER_DAY;

        assertThat(countRows(TestFiles.column(SimpleType.TIME, 9, 0L, day))).isEqualTo(2);
        assertCorrupt(TestFiles.column(SimpleType.TIME, 9, day + 1));
        assertCorrupt(TestFiles.column(SimpleType.TIME_NS, 9, -1L));
    }

    @Test
    void metadataNestedWithoutEndIsCorrupt() {
        // Each byte opens a struct in a field that the format does not have.
        byte[] structs = new byte[100_000];
        Arrays.fill(structs, (byte) 0xFC);
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);

        assertCorrupt(HandmadeFile.littleEndian(structs.length + 12)
                .put(magic)
                .put(structs)
                .putInt(structs.length)
                .put(magic)
                .array());
    }

    @Test
    void encryptedFilesAreRefused() throws IOException {
        byte[] encryptedFooter = FILE.clone();
        encryptedFooter[FILE.length - 1] = 'E';
        byte[] encryptedColumns = editFooter(
                FILE, footer -> footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())));

        for (byte[] file : List.of(encryptedFooter, encryptedColumns)) {
            assertThatThrownBy(() -> new TestScan(file))
                    .hasFieldOrPropertyWithValue("state", SqlState.NOT_SUPPORTED)
                    .hasMessageContainingAll("encryption", TestScan.NAME);
        }
    }

    @Test
    void theTrailerAloneSaysHowMuchOfTheTailIsNeeded() {
        ByteSlice whole = ByteSlice.of(FILE);
        int needed = ParquetFooter.tailLength("file", FILE.length, whole.slice(FILE.length - 8, 8));

        assertThat(ParquetFooter.parse("file", FILE.length, whole.slice(FILE.length - needed, needed), bytes -> {})
                        .rows())
                .isEqualTo(4);
    }

    private static int countRows(byte[] file) {
        return new TestScan(file).memoryLimit(2 << 20).rows().size();
    }

    private static void assertCorrupt(byte[] file) {
        assertThatThrownBy(() -> countRows(file))
                .hasFieldOrPropertyWithValue("state", SqlState.CORRUPT_DATA)
                .hasMessageContaining(TestScan.NAME);
    }
}
