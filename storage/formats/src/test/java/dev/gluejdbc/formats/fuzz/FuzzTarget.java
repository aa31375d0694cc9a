package dev.gluejdbc.formats.fuzz;

import dev.gluejdbc.runtime.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A decoder, and sound inputs for it. Whatever it is given, it must read it or refuse it with a {@code QueryException}. */
public interface FuzzTarget {
    List<byte[]> seeds() throws Exception;

    /** All that it allocates in proportion to the input must come from the budget. */
    void read(byte[] input, MemoryBudget memory) throws IOException;

    /** An input whose first byte chooses settings. */
    static byte[] withChoice(int choice, byte[] content) {
        return ByteBuffer.allocate(1 + content.length)
                .put((byte) choice)
                .put(content)
                .array();
    }

    /** Each text with each of the choices. A backtick stands for a double quote. */
    static List<byte[]> texts(List<Integer> choices, String... texts) {
        return choices.stream()
                .flatMap(choice -> Stream.of(texts)
                        .map(text -> withChoice(choice, text.replace('`', '"').getBytes(StandardCharsets.UTF_8))))
                .toList();
    }

    static int choice(byte[] input) {
        return input.length == 0 ? 0 : input[0] & 0xFF;
    }

    static boolean chooses(byte[] input, int bit) {
        return (choice(input) >> bit & 1) == 1;
    }

    static byte[] content(byte[] input) {
        return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
    }

    /** Those of the settings whose bits are set in the choice. */
    static Function<String, Optional<String>> settings(byte[] input, List<Map.Entry<String, String>> offered) {
        Map<String, String> chosen = new HashMap<>();
        for (int bit = 0; bit < offered.size(); bit++) {
            if (chooses(input, bit)) {
                chosen.put(offered.get(bit).getKey(), offered.get(bit).getValue());
            }
        }
        return name -> Optional.ofNullable(chosen.get(name));
    }
}
