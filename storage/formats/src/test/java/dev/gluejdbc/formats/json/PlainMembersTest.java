package dev.gluejdbc.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.formats.row.RowFormat;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.spi.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainMembersTest {
    private static final List<Field> COLUMNS = Rows.columns(
            "a VARCHAR, b BIGINT, c DOUBLE, d VARCHAR[], e DECIMAL(9,2), a_key_of_more_than_three_words_1 VARCHAR");
    private static final List<String> KEYS = List.of(
            "a", "b", "c", "d", "e", "A", "x", "a_key_of_more_than_three_words_1", "a_key_of_more_than_three_words_2");
    private static final List<String> ENDINGS =
            List.of("\n", "\n", "\n", "\n", "\r\n", "\r\n", "\r", "\n\n", ",\n", " \n", "");
    private static final List<String> VALUES = List.of(
            "1",
            "-0.50",
            "0",
            "1e5",
            "`text`",
            "``",
            "`é,}`",
            "`a\\`b`",
            "null",
            "true",
            "false",
            "[1,{`a`:2}]",
            "{`b`:3}",
            "NaN");

    @Test
    void onlyPlainMembersAreRead() {
        assertThat(read("{`x`:1.5,`a`:`é`,`x`: null, `a`:true,`x`:`long enough`}"))
                .isEqualTo("[`é`, true] }");
        assertThat(read("{`a`:-12,`x`:[1],`a`:2}")).isEqualTo("[-12] `x`:[1],`a`:2}");
        for (String odd : List.of("01", "1.", "-", ".5", "nul", "truer", "`a\tb`", "`a\\q`", "1 2", "")) {
            assertThat(read("{`a`:" + odd + ",`a`:1}")).isEqualTo("[] `a`:" + odd + ",`a`:1}");
        }
    }

    /** A space before each line leaves all of it to Jackson. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ignore.malformed.json use.null.for.invalid.data",
                "use.null.for.invalid.data",
                "ignore.malformed.json"
            })
    void theRowsAndTheErrorsAreThoseThatJacksonGives(String settings) {
        RowFormat format = JsonSerDe.openX(setting ->
                Optional.of("true").filter(on -> List.of(settings.split(" ")).contains(setting)));
        Random random = new Random(11);
        for (int round = 0; round < 400; round++) {
            byte[] file = damagedLines(random, round % 100 == 0 ? 3000 : 6);
            byte[] indented = new String(file, ISO_8859_1)
                    .replaceAll("(?<=[\r\n])\\{", " {")
                    .getBytes(ISO_8859_1);
            for (List<Integer> wanted : List.of(List.of(0), List.of(0, 1, 2, 3, 4, 5))) {
                assertThat(outcome(format, file, wanted))
                        .as("round %d", round)
                        .isEqualTo(outcome(format, indented, wanted));
            }
        }
    }

    private static List<String> outcome(RowFormat format, byte[] file, List<Integer> wanted) {
        try {
            return Rows.read(format, file, COLUMNS, wanted, Map.of(), RowRequest.Part.WHOLE);
        } catch (QueryException refused) {
            return List.of(String.valueOf(refused.getMessage()));
        }
    }

    private static byte[] damagedLines(Random random, int lines) {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            String space = random.nextBoolean() ? "" : " ";
            text.append(random.ints(random.nextInt(8), 0, KEYS.size())
                    .mapToObj(key -> "`" + KEYS.get(key) + "`:" + space
                            + VALUES.get(random.nextInt(random.nextInt(9) == 0 ? VALUES.size() : 7)))
                    .collect(Collectors.joining("," + space, "{", "}" + ENDINGS.get(random.nextInt(ENDINGS.size())))));
        }
        byte[] file = text.toString().replace('`', '"').getBytes(UTF_8);
        for (int damage = random.nextInt(4); damage > 0; damage--) {
            file[random.nextInt(file.length)] = (byte) "\",:{} 0.-\\\n\u00C3".charAt(random.nextInt(12));
        }
        return file;
    }

    /** The values of the key a, and what is left of the line. */
    private static String read(String line) {
        byte[] data = (line.replace('`', '"') + "\n" + "\0".repeat(PlainMembers.SLACK)).getBytes(UTF_8);
        List<String> values = new ArrayList<>();
        PlainMembers members = new PlainMembers(key -> key.equals("a")
                ? (bytes, start, end, row) -> values.add(Utf8.decode(bytes, start, end))
                : PlainMembers.Reader.IGNORING);
        int stop = members.read(data, 1, data.length - PlainMembers.SLACK, 0);
        return (values + " " + Utf8.decode(data, stop, data.length - PlainMembers.SLACK))
                .strip()
                .replace('"', '`');
    }
}
