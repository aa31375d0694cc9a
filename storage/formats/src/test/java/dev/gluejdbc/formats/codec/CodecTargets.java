package dev.gluejdbc.formats.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.fuzz.FuzzTarget;
import dev.gluejdbc.runtime.MemoryBudget;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;

/** The codecs, for the fuzzer. */
public final class CodecTargets {
    private static final int MAX_PLAIN_BYTES = 1 << 16;
    private static final List<byte[]> TEXTS = Stream.of(
                    "a line of text that has no repeats\n",
                    "ab".repeat(90) + "abcdefg".repeat(30) + "x".repeat(200),
                    IntStream.range(0, 120)
                            .mapToObj(number -> number * 7919 + ",0000000\n")
                            .collect(Collectors.joining()))
            .map(text -> text.getBytes(StandardCharsets.UTF_8))
            .toList();

    private CodecTargets() {}

    /** A Snappy block, which the library must judge and expand as we do; and the same bytes as Hadoop's LZ4. */
    public static final class Blocks implements FuzzTarget {
        @Override
        public List<byte[]> seeds() throws IOException {
            List<byte[]> seeds = new ArrayList<>();
            for (byte[] text : TEXTS) {
                seeds.add(FuzzTarget.withChoice(0, Codec.SNAPPY.compress(text, OptionalInt.empty())));
            }
            seeds.add(FuzzTarget.withChoice(
                    TEXTS.get(0).length, compressed(new Lz4HadoopStreams()::createOutputStream, TEXTS.get(0))));
            return seeds;
        }

        /** The choice is the plain length of an LZ4 block, or 0 for Snappy. */
        @Override
        public void read(byte[] input, MemoryBudget memory) {
            byte[] block = FuzzTarget.content(input);
            if (FuzzTarget.choice(input) > 0) {
                Codec.LZ4_HADOOP.decompress(ByteSlice.of(block), ByteSlice.of(new byte[FuzzTarget.choice(input)]));
            } else {
                assertThat(ours(block)).isEqualTo(theirs(block));
            }
        }

        private static byte[] ours(byte[] block) {
            byte[] plain = new byte[MAX_PLAIN_BYTES];
            try {
                return Arrays.copyOf(plain, SnappyDecoder.expand(ByteSlice.of(block), ByteSlice.of(plain)));
            } catch (QueryException malformed) {
                return null;
            }
        }

        private static byte[] theirs(byte[] block) {
            byte[] plain = new byte[MAX_PLAIN_BYTES];
            try {
                return Arrays.copyOf(
                        plain, new SnappyDecompressor().decompress(block, 0, block.length, plain, 0, plain.length));
            } catch (MalformedInputException | IllegalArgumentException malformed) {
                return null;
            }
        }
    }

    /** A compressed file, whose name's extension the first byte chooses. */
    public static final class Streams implements FuzzTarget {
        @Override
        public List<byte[]> seeds() throws IOException {
            List<byte[]> seeds = new ArrayList<>();
            for (Map.Entry<StreamCodec, Compressing> writer : List.<Map.Entry<StreamCodec, Compressing>>of(
                    Map.entry(StreamCodec.GZIP, target -> StreamCodec.GZIP.compress(target, OptionalInt.empty())),
                    Map.entry(StreamCodec.ZSTD, target -> StreamCodec.ZSTD.compress(target, OptionalInt.empty())),
                    Map.entry(StreamCodec.BZIP2, target -> new BZip2CompressorOutputStream(target, 1)),
                    Map.entry(StreamCodec.DEFLATE, DeflaterOutputStream::new),
                    Map.entry(StreamCodec.SNAPPY, new SnappyHadoopStreams()::createOutputStream),
                    Map.entry(StreamCodec.SNAPPY, FramedSnappyCompressorOutputStream::new),
                    Map.entry(StreamCodec.LZ4, new Lz4HadoopStreams()::createOutputStream),
                    Map.entry(StreamCodec.LZ4, FramedLZ4CompressorOutputStream::new))) {
                seeds.add(FuzzTarget.withChoice(
                        writer.getKey().ordinal(), compressed(writer.getValue(), TEXTS.get(0), TEXTS.get(1))));
            }
            return seeds;
        }

        @Override
        public void read(byte[] input, MemoryBudget memory) throws IOException {
            String name =
                    "f" + StreamCodec.values()[FuzzTarget.choice(input) % StreamCodec.values().length].extension();
            byte[] file = FuzzTarget.content(input);
            try (InputStream plain = StreamCodec.choose(Optional.empty(), name, ByteSlice.of(file))
                    .decompress(new ByteArrayInputStream(file), memory.reservation("a codec"))) {
                new TextOnly(plain).readNBytes(MAX_PLAIN_BYTES);
            }
        }
    }

    @FunctionalInterface
    private interface Compressing {
        OutputStream open(OutputStream target) throws IOException;
    }

    /** A stream for each text, one after another. */
    private static byte[] compressed(Compressing codec, byte[]... texts) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (byte[] text : texts) {
            try (OutputStream plain = codec.open(file)) {
                plain.write(text);
            }
        }
        return file.toByteArray();
    }
}
