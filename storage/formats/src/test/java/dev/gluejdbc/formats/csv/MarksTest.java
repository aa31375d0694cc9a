package dev.gluejdbc.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MarksTest {
    @Test
    void aBitIsSetAtEachMarkAndAtNoOtherByte() {
        Marks marks = new Marks(',', '"', '#');
        Random random = new Random(3);
        byte[] data = new byte[1 + Marks.BLOCK_BYTES];
        for (int round = 0; round < 2000; round++) {
            random.nextBytes(data);
            long expected = 0;
            for (int offset = 0; offset < Marks.BLOCK_BYTES; offset++) {
                int value = data[1 + offset] & 0xFF;
                expected |= value <= '\r' || ",\"#".indexOf(value) >= 0 ? 1L << offset : 0;
            }
            assertThat(marks.in(data, 1)).isEqualTo(expected);
        }
    }
}
