package dev.gluejdbc.function.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.type.Bytes;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SliceTest {
    private final Random random = new Random(8);

    @Test
    void readingByWordsAgreesWithString() {
        for (int round = 0; round < 5000; round++) {
            String text = text(round % 2 == 0 ? "ab" : "aaaaaaaabé語", random.nextInt(30));
            Slice slice = amongNeighbors(text);
            int count = random.nextInt(text.length() + 1);
            String part =
                    text.substring(count, random.nextInt(count, text.length() + 1)) + text("ab", random.nextInt(2));
            assertThat(slice.characters()).isEqualTo(text.length());
            assertThat(slice.isAscii()).isEqualTo(size(text) == text.length());
            assertThat(slice.skip(0, count)).isEqualTo(size(text.substring(0, count)));
            assertThat(slice.skip(0, text.length() + 3)).isEqualTo(size(text));
            assertThat(slice.indexOf(amongNeighbors(part), 0))
                    .isEqualTo(text.contains(part) ? size(text.substring(0, text.indexOf(part))) : -1);
        }
    }

    @Test
    void onlyLettersChangeTheirCase() {
        for (int length = 0; length < 200; length++) {
            String text = text("\0@AMZ[`amz{\u007F", length % 25);
            byte[] changed = new byte[text.length()];
            amongNeighbors(text).copyChangingCase('A', changed, 0);
            assertThat(new Bytes(changed)).hasToString(text.toLowerCase(Locale.ROOT));
            amongNeighbors(text).copyChangingCase('a', changed, 0);
            assertThat(new Bytes(changed)).hasToString(text.toUpperCase(Locale.ROOT));
        }
    }

    private Slice amongNeighbors(String text) {
        return new Slice()
                .view(Bytes.of("é" + text + text("abé", random.nextInt(10))).array(), 2, size(text));
    }

    private String text(String characters, int length) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, characters.length()).forEach(index -> text.append(characters.charAt(index)));
        return text.toString();
    }

    private static int size(String text) {
        return Bytes.of(text).array().length;
    }
}
