package dev.gluejdbc.function.cast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlainTextTest {
    private static final List<String> EXAMPLES = List.of(
            "0",
            "-0",
            "-0.0",
            "127",
            "-128",
            "255",
            "99.99",
            "-0.5",
            "2147483647",
            "999999999999999999",
            "9007199254740993",
            "0.30000000000000004",
            "12345.678901234",
            "2024-02-29",
            "0001-01-01",
            "2023-12-31 23:59:59",
            "1969-12-31T20:00:00.123456");

    static Stream<Type> types() {
        return Stream.of(
                SimpleType.TINYINT,
                SimpleType.UTINYINT,
                SimpleType.INTEGER,
                SimpleType.BIGINT,
                SimpleType.DOUBLE,
                SimpleType.DATE,
                SimpleType.TIMESTAMP,
                SimpleType.JSON,
                new DecimalType(4, 2),
                new DecimalType(18, 9),
                new DecimalType(18, 18));
    }

    @ParameterizedTest
    @MethodSource("types")
    void textIsReadAsTheGeneralReaderReadsIt(Type type) {
        Random random = new Random(8);
        List<Bytes> texts = Stream.generate(() -> variation(random))
                .limit(4000)
                .map(Bytes::of)
                .toList();
        Function<String, Object> general = Conversions.reader(type, ZoneOffset.UTC);
        FlatVector result = FlatVector.of(type);
        result.reset(texts.size());
        PlainText.reader(type, general)
                .kernels()
                .create(List.of(Optional.empty()))
                .apply(new FlatVector[] {FlatVector.of(SimpleType.VARCHAR, texts)}, result, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.get(row).toString();
            assertThat(result.get(row)).as(text).isEqualTo(general.apply(text));
        }
    }

    private static String variation(Random random) {
        StringBuilder text = new StringBuilder(EXAMPLES.get(random.nextInt(EXAMPLES.size())));
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            int place = random.nextInt(text.length() + 1);
            String characters = "0123456789012469-.:+ e_";
            int character = random.nextInt(characters.length());
            text.replace(
                    place,
                    place + Math.min(1, random.nextInt(4)),
                    random.nextInt(6) == 0 ? "" : characters.substring(character, character + 1));
        }
        return text.toString();
    }
}
