package dev.gluejdbc.function.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.function.cast.JsonScanner;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The tree that {@link JsonText} reads is the oracle. */
class JsonScannerTest {
    private static final int DOCUMENTS = Integer.getInteger("documents", 3000);
    private static final List<String> NAMES = List.of("a", "a", "a", "b", "b", "0", "é", "", "a long name of a member");
    private static final List<String> SCALARS = List.of(
            "true",
            "false",
            "null",
            "0",
            "-0",
            "-12",
            "123456789012345678901234567890",
            "1e3",
            "1.5E-7",
            "1e999",
            "0.0",
            "-0.0",
            "100.0",
            "0.000001",
            "0.0000001",
            "\"\"",
            "\"null\"",
            "\"a b  語 and some more\"",
            "\"\\n\\\"\\\\\\/\"",
            "\"\\u0061\\ud83d\\ude00\"");
    private static final List<String> DAMAGE = List.of(
            "", ",", ":", "\"", "\\", "{", "}", "[", "]", "0", "-", ".", "e", "+", "\t", "\f", "\0", "x", "é",
            "\\ud83d", "\\ude00", "\\u00");
    private static final List<String> PATHS =
            List.of("$", "$.a", "$.a.b", "$[0]", "$.b[1]", "$[1].a", "/0/a", "/a/0", "/", "é");

    private final Random random = new Random(8);

    @Test
    void itTakesStandardJsonAndFindsWhatTheTreeHas() {
        for (int round = 0; round < DOCUMENTS; round++) {
            String document = value(3);
            assertThat(new JsonScanner().scan(Slice.of(document))).as(document).isTrue();
            assertReadsAsTheTree(document);
        }
    }

    @Test
    void itTakesNothingThatTheTreeRefuses() {
        for (int round = 0; round < 3 * DOCUMENTS; round++) {
            StringBuilder document = new StringBuilder(value(2));
            int place = random.nextInt(document.length() + 1);
            String damaged = document.replace(place, place + random.nextInt(2), pick(DAMAGE))
                    .toString();
            // What follows in the array would complete many a document.
            byte[] bytes = Bytes.of(damaged + pick(List.of("", "\"}]       ", "1}        ")))
                    .array();
            if (new JsonScanner()
                    .scan(new Slice().view(bytes, 0, Bytes.of(damaged).array().length))) {
                assertThat(JsonText.tryRead(damaged)).as(damaged).isNotNull();
                assertReadsAsTheTree(damaged);
            }
        }
    }

    @Test
    void whatItDeclinesIsStillRead() {
        Stream.of("{\"\\u0061\": 1, \"a\": 2}", "{\"a\": [1, 2,],}", "{\"a\": nan}", "[".repeat(400) + "]".repeat(400))
                .forEach(JsonScannerTest::assertReadsAsTheTree);
    }

    private static void assertReadsAsTheTree(String document) {
        Json tree = JsonText.read(document, List.of());
        FlatVector[] arguments = {FlatVector.of(SimpleType.VARCHAR, List.of(Bytes.of(document)))};
        for (String text : PATHS) {
            JsonPath path = JsonPath.parse(text);
            for (Reading reading : List.of(Reading.AS_JSON, Reading.AS_TEXT, Reading.AS_SCALAR, Reading.EXISTENCE)) {
                FlatVector result = FlatVector.of(reading.type());
                result.reset(1);
                reading.at(path).kernels().create(List.of(Optional.empty())).apply(arguments, result, 1);
                assertThat(result.get(0)).as("%s in %s", text, document).isEqualTo(reading.first(tree, path));
            }
        }
    }

    private String value(int depth) {
        return space()
                + switch (random.nextInt(depth == 0 ? 2 : 6)) {
                    case 0 -> pick(SCALARS);
                    case 1 -> fraction();
                    case 2 -> several("[", () -> value(depth - 1), "]");
                    default ->
                        several("{", () -> space() + '"' + pick(NAMES) + '"' + space() + ':' + value(depth - 1), "}");
                }
                + space();
    }

    private String fraction() {
        return pick(List.of("", "-")) + (random.nextLong() >>> 20 + random.nextInt(44)) * random.nextInt(2) + "."
                + "0".repeat(random.nextInt(3) * random.nextInt(5)) + (random.nextLong() >>> 20 + random.nextInt(44));
    }

    private String several(String open, Supplier<String> parts, String close) {
        return Stream.generate(parts).limit(random.nextInt(4)).collect(Collectors.joining(",", open + space(), close));
    }

    private String space() {
        return random.nextInt(4) == 0 ? pick(List.of(" ", "\r\n\t")) : "";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
