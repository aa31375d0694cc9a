package dev.gluejdbc.formats.parquet;

import static dev.gluejdbc.formats.parquet.HandmadeFile.editChunk;
import static dev.gluejdbc.formats.parquet.HandmadeFile.editPage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Comparison.Operator;
import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are large in one way or another, or claim to be. */
class LargeFilesTest {
    private static final byte[] SMALL = TestFiles.column(SimpleType.BIGINT, 9, 1L, 2L, 3L);
    private static final Bytes LONG_TEXT = Bytes.of("x".repeat(128 << 10));

    @ParameterizedTest
    @ValueSource(ints = {0, 7, 5000})
    void aStreamedRowGroupHasTheSameRows(int bytesAtHand) {
        List<List<Object>> rows = RandomRows.of(bytesAtHand, 22_000);
        byte[] file = TestFiles.write(RandomRows.FIELDS, rows, Codec.SNAPPY, rows.size());

        TestScan.assertSameRows(new TestScan(file).streamedAfter(bytesAtHand).rows(), new TestScan(file).rows());
    }

    @Test
    void aStreamedPageMayHaveALongHeader() throws IOException {
        byte[] file = editPage(
                SMALL,
                header -> header.getData_page_header().setStatistics(new Statistics().setMax_value(new byte[100_000])));

        assertThat(new TestScan(file).streamedAfter(0).values()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aBatchHasOnlyAFewMegabytesOfRepeatedStrings() throws IOException {
        byte[] strings = TestFiles.repeated(SimpleType.VARCHAR, LONG_TEXT, Batch.MAX_ROWS);
        byte[] lists =
                TestFiles.repeated(new ListType(SimpleType.VARCHAR), new Items(List.of(LONG_TEXT, LONG_TEXT)), 96);
        Field constant = new Field("key", SimpleType.VARCHAR);

        assertThat(batchSizes(new TestScan(strings))).hasSize(64).containsOnly(32);
        assertThat(batchSizes(new TestScan(strings).as(constant).constant("key", LONG_TEXT)))
                .hasSize(64)
                .containsOnly(32);
        assertThat(batchSizes(new TestScan(lists))).hasSize(6).containsOnly(16);
    }

    @Test
    void noRowIsLostWhereSurvivorsAreTooBulkyForOneBatch() {
        List<Field> fields = List.of(
                new Field("n", SimpleType.BIGINT),
                new Field("third", SimpleType.BIGINT),
                new Field("s", SimpleType.VARCHAR));
        Bytes bulky = Bytes.of("y".repeat(100_000));
        List<List<Object>> rows = LongStream.range(0, 1500)
                .mapToObj(row -> List.<Object>of(row, row % 3, row % 500 < 200 ? bulky : Bytes.of("z")))
                .toList();
        byte[] file = TestFiles.write(fields, rows, Codec.SNAPPY, rows.size());

        TestScan.assertSameRows(
                new TestScan(file).where("third", Operator.GREATER, 0L).rows(),
                rows.stream().filter(row -> !row.get(1).equals(0L)).toList());
        TestScan.assertSameRows(
                new TestScan(file).where("s", Operator.EQUAL, bulky).rows(),
                rows.stream().filter(row -> row.get(2).equals(bulky)).toList());
    }

    @Test
    void fiveThousandColumnsComeInShortBatches() {
        List<Field> fields = IntStream.range(0, 5000)
                .mapToObj(column -> new Field("c" + column, SimpleType.BIGINT))
                .toList();
        byte[] file = TestFiles.write(fields, Collections.nCopies(200, Collections.nCopies(5000, 7L)), Codec.NONE, 200);

        assertThat(batchSizes(new TestScan(file).memoryLimit(32 << 20))).containsExactly(93, 93, 14);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
    void aPageThatNoCompressionCouldHoldIsDamagedAndTakesNoMemory(CompressionCodec codec) throws IOException {
        assertRefused(claiming(1 << 30, codec), SqlState.CORRUPT_DATA, "compression can hold");
    }

    @Test
    void aPageMeetsTheMemoryLimitAndThenItsOwn() throws IOException {
        assertRefused(claiming(1 << 30, CompressionCodec.BROTLI), SqlState.OUT_OF_MEMORY, "memory_limit");
        assertRefused(claiming(Integer.MAX_VALUE, CompressionCodec.BROTLI), SqlState.LIMIT_EXCEEDED, "2 GB");
    }

    @Test
    void aBufferThatGrowsNeedsRoomBesideTheOldOne() {
        Rows.withMemory(memory -> {
            Buffers buffers = new Buffers(memory);
            byte[] half = buffers.atLeast(new byte[0], 24 << 20);

            return assertThatThrownBy(() -> buffers.atLeast(half, 26 << 20)).hasMessageContaining("memory_limit");
        });
    }

    @Test
    void aFooterOfOneByteRowGroupsIsCountedAndThenRefused() {
        int groups = 1_000_001;
        ByteBuffer file = HandmadeFile.littleEndian(groups + 18);
        // Field 4, a list of so many structs, each of which ends at once.
        file.put("PAR1".getBytes(StandardCharsets.US_ASCII)).put(HexFormat.of().parseHex("49fcc1843d"));
        file.position(groups + 10).putInt(groups + 6).put(file.array(), 0, 4);
        AtomicLong counted = new AtomicLong();

        assertThatThrownBy(() -> ParquetFooter.parse(
                        "f.parquet", file.capacity(), ByteSlice.of(file.array()), counted::addAndGet))
                .hasFieldOrPropertyWithValue("state", SqlState.LIMIT_EXCEEDED)
                .hasMessageContainingAll("f.parquet", "1,000,000 row groups");
        assertThat(counted.get()).isGreaterThan(40L * groups);
    }

    @Test
    void ourFootersCountTheirPagesAndPointToNoOtherMetadata() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        HandmadeFile.editFooter(
                TestFiles.column(
                        SimpleType.BIGINT,
                        50_000,
                        Collections.nCopies(50_000, 1L).toArray()),
                footer -> chunks.addAll(footer.getRow_groups().get(0).getColumns()));

        assertThat(chunks.get(0).getFile_offset()).isZero();
        assertThat(chunks.get(0).getMeta_data().getEncoding_stats())
                .map(pages -> pages.getPage_type() + " " + pages.getCount())
                .containsExactly("DICTIONARY_PAGE 1", "DATA_PAGE 3");
    }

    private static byte[] claiming(int plainBytes, CompressionCodec codec) throws IOException {
        return editChunk(
                editPage(SMALL, header -> header.setUncompressed_page_size(plainBytes)),
                chunk -> chunk.setCodec(codec).setTotal_uncompressed_size(plainBytes));
    }

    private static List<Integer> batchSizes(TestScan scan) {
        List<Integer> sizes = new ArrayList<>();
        scan.forEachBatch(batch -> sizes.add(batch.size()));
        return sizes;
    }

    private static void assertRefused(byte[] file, SqlState state, String reason) {
        assertThatThrownBy(() -> new TestScan(file).memoryLimit(1 << 20).rows())
                .hasFieldOrPropertyWithValue("state", state)
                .hasMessageContainingAll(TestScan.NAME, reason);
    }
}
