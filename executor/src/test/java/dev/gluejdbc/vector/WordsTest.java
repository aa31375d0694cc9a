package dev.gluejdbc.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WordsTest {
    private static final byte[] ALPHABET = {0, 1, 'a', (byte) 0x80, (byte) 0xFF};

    private final Random random = new Random(1);

    @Test
    void aStringComparesHashesAndCopiesAlikeWhereverItLiesInItsArray() {
        for (int trial = 0; trial < 20_000; trial++) {
            byte[] first = bytes(random.nextInt(20));
            byte[] second = Arrays.copyOf(first, random.nextBoolean() ? first.length : random.nextInt(20));
            if (second.length > 0 && random.nextBoolean()) {
                second[random.nextInt(second.length)] = bytes(1)[0];
            }
            BytesVector left = embedded(first);
            BytesVector right = embedded(second);
            int order = Integer.signum(Arrays.compareUnsigned(first, second));

            assertThat(Integer.signum(left.compare(0, right, 0))).isEqualTo(order);
            assertThat(left.holds(0, right.data(), right.starts()[0], second.length))
                    .isEqualTo(order == 0);
            assertThat(left.hash(0) == right.hash(0)).isEqualTo(order == 0);

            BytesVector copies = new BytesVector();
            copies.reset(2);
            copies.makeRoom(random.nextInt(60));
            copies.copy(left, 0, 0);
            copies.copy(right, 0, 1);
            assertThat(new Object[] {copies.get(0), copies.get(1)}).containsExactly(left.get(0), right.get(0));
        }
    }

    private BytesVector embedded(byte[] text) {
        int start = random.nextInt(4);
        byte[] array = bytes(start + text.length + (random.nextBoolean() ? 0 : random.nextInt(20)));
        System.arraycopy(text, 0, array, start, text.length);
        BytesVector vector = new BytesVector();
        vector.reset(1);
        vector.borrow(array);
        vector.starts()[0] = start;
        vector.lengths()[0] = text.length;
        return vector;
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        for (int index = 0; index < length; index++) {
            bytes[index] = ALPHABET[random.nextInt(ALPHABET.length)];
        }
        return bytes;
    }
}
