package dev.gluejdbc.function.regex;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.ProgramView;
import dev.gluejdbc.function.loop.Slice;
import dev.gluejdbc.type.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RE2/J's own matcher is the oracle. */
class SearchTest {
    private static final int PATTERNS = Integer.getInteger("patterns", 3000);
    private static final List<String> CHARACTERS =
            List.of("a", "a", "a", "b", "b", "c", "A", "k", "K", "\u212A", "1", "_", " ", "\n", "é", "É", "語", "😀");
    private static final List<String> CLASSES = List.of(
            ".",
            "[ab]",
            "[^a]",
            "[a-cé]",
            "\\w",
            "\\W",
            "\\d",
            "\\s",
            "\\pL",
            "\\p{Lu}",
            "[^\\x00-\\x{10FFFF}]",
            "(?s:.)");
    private static final List<String> ASSERTIONS =
            List.of("^", "$", "\\b", "\\B", "\\A", "\\z", "(?m:^)", "(?m:$)", "");
    private static final List<String> REPETITIONS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}");

    private final Random random = new Random(8);

    @Test
    void randomPatternsFindWhatTheLibraryFinds() {
        for (int round = 0; round < PATTERNS; round++) {
            Pattern pattern = Pattern.compile(sequence(3), random.nextInt(4) == 0 ? Pattern.CASE_INSENSITIVE : 0);
            Search search = new Search(pattern);
            for (int each = 0; each < 12; each++) {
                assertAgrees(
                        pattern,
                        search,
                        text(
                                CHARACTERS.subList(0, each % 2 == 0 ? 6 : CHARACTERS.size()),
                                random.nextInt(4 + 2 * each)));
            }
        }
    }

    @Test
    void anAutomatonThatOutgrowsItsMemoryStaysRight() {
        Pattern pattern = Pattern.compile("[ab]*a[ab]{16}$");
        Search search = new Search(pattern);
        for (int round = 0; round < 30; round++) {
            String text = text(List.of("a", "b"), 1000);
            boolean expected = text.charAt(text.length() - 17) == 'a';
            assertThat(search.occursIn(slice(text))).isEqualTo(expected);
            assertThat(search.matches(slice(text))).isEqualTo(expected);
        }
    }

    @Test
    void matchesLongerThanTheBacktrackersMemoryAreFound() {
        Pattern pattern = Pattern.compile("(x?){600}<([^>]*)>|(é)");
        String text = "é<😀>" + text(CHARACTERS, 300) + "<" + text(CHARACTERS, 300) + ">é<a>";
        assertThat(new Backtracker(new Program(pattern))
                        .find(slice(text.substring(text.lastIndexOf('<', text.length() - 4))), 0, new int[8]))
                .isEqualTo(Backtracker.Outcome.TOO_LONG);
        assertAgrees(pattern, new Search(pattern), text);
    }

    @Test
    void shortMatchesInALongTextReuseTheBacktrackersMemory() {
        Pattern pattern = Pattern.compile("(?:xy?){600}|(a+)(b|c)*1");
        assertAgrees(pattern, new Search(pattern), text(CHARACTERS, 5000));
    }

    @Test
    void aPatternWithTooManyForksGoesToTheLibrary() {
        Pattern pattern = Pattern.compile("(?:(?:xy?){900}){5}|(é+)");
        assertAgrees(pattern, new Search(pattern), text(CHARACTERS, 100));
    }

    @Test
    void everyCharacterCanBeCompiledIgnoringCase() {
        Search search = new Search(ProgramView.compile("[\\x{80}-\\x{10FFFF}]\\x{1C80}", Pattern.CASE_INSENSITIVE));
        assertThat(search.matches(slice("é\u1C80"))).isTrue();
        assertThat(search.matches(slice("a\u1C80"))).isFalse();
    }

    @Test
    void eachByteThatIsNotUtf8IsOneCharacter() {
        Slice text = Slice.of(new byte[] {'a', (byte) 0x80, (byte) 0xC0, (byte) 0xAF, 'b', (byte) 0xE8});
        assertThat(new Search(Pattern.compile("a...b\\x{FFFD}")).matches(text)).isTrue();
        Search search = new Search(Pattern.compile("[^ab]+"));
        assertThat(search.findFirst(text)).isTrue();
        assertThat(List.of(search.start(0), search.end(0))).containsExactly(1, 4);
    }

    @ParameterizedTest
    @CsvSource({"a(bc)d, abcd", "(abc|xyz)+de?, d", "(?:ab|cb)de, de", "x*(abc)?, ''", "(?i)ab12, 12", "a+bc, bc"})
    void theRequiredTextIsInEveryMatch(String pattern, String expected) {
        assertThat(RequiredText.of(new Program(Pattern.compile(pattern)))).isEqualTo(expected);
    }

    private static void assertAgrees(Pattern pattern, Search search, String text) {
        Slice bytes = slice(text);
        Matcher matcher = pattern.matcher(text);
        List<Object> expected = new ArrayList<>(List.of(matcher.matches(), matcher.find(0)));
        for (int from = 0; from <= text.length() && matcher.find(from); ) {
            for (int group = 0; group <= pattern.groupCount(); group++) {
                expected.add(List.of(bytesBefore(text, matcher.start(group)), bytesBefore(text, matcher.end(group))));
            }
            from = matcher.end() > matcher.start() ? matcher.end() : (text + " ").offsetByCodePoints(matcher.end(), 1);
        }
        List<Object> actual = new ArrayList<>(List.of(search.matches(bytes), search.occursIn(bytes)));
        for (boolean found = search.findFirst(bytes); found; found = search.findNext(search.resumption())) {
            for (int group = 0; group <= pattern.groupCount(); group++) {
                actual.add(List.of(search.start(group), search.end(group)));
            }
        }
        assertThat(actual)
                .as("/%s/ with flags %d in '%s'", pattern, pattern.flags(), text)
                .isEqualTo(expected);
    }

    private static int bytesBefore(String text, int index) {
        return index < 0 ? -1 : Bytes.of(text.substring(0, index)).array().length;
    }

    /** Between neighbors that must not be seen. */
    private static Slice slice(String text) {
        byte[] bytes = Bytes.of("a" + text + "abababababab").array();
        return new Slice().view(bytes, 1, bytes.length - 13);
    }

    private String sequence(int depth) {
        return Stream.generate(() -> part(depth)).limit(1 + random.nextInt(3)).collect(Collectors.joining());
    }

    private String part(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0, 1 -> pick(CHARACTERS.subList(0, 6));
            case 2 -> pick(CHARACTERS) + (random.nextBoolean() ? pick(REPETITIONS) : "");
            case 3 -> pick(CLASSES);
            case 4 -> pick(CLASSES) + pick(REPETITIONS);
            case 5 -> pick(ASSERTIONS);
            case 6 -> "(" + sequence(depth - 1) + ")";
            case 7 -> "(?:" + sequence(depth - 1) + "|" + sequence(depth - 1) + ")";
            case 8 -> "(" + sequence(depth - 1) + "|" + sequence(depth - 1) + ")" + pick(REPETITIONS);
            default -> pick(List.of("(", "(?:", "(?i:")) + sequence(depth - 1) + ")" + pick(REPETITIONS);
        };
    }

    private String text(List<String> characters, int length) {
        return Stream.generate(() -> pick(characters)).limit(length).collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
