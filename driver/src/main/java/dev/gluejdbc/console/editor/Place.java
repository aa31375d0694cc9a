package dev.gluejdbc.console.editor;

import dev.gluejdbc.grammar.Lexeme;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.CompletingParsedLine;

/**
 * The cursor among the lexemes of its statement, of which comments are left out.
 *
 * @param word the name that the cursor is in or at the end of, as it was typed; perhaps empty
 * @param inText whether the cursor is in a string, a number or a comment instead
 */
record Place(
        String line, int cursor, List<Lexeme> before, String word, int wordCursor, List<Lexeme> after, boolean inText)
        implements CompletingParsedLine {

    static Place of(String line, int cursor) {
        List<Lexeme> before = new ArrayList<>();
        List<Lexeme> after = new ArrayList<>();
        String word = "";
        int wordCursor = 0;
        boolean inText = false;
        for (Lexeme lexeme : Lexeme.split(line)) {
            boolean touched = lexeme.start() < cursor && cursor <= lexeme.end();
            if (lexeme.kind() == Lexeme.Kind.COMMENT) {
                // The run includes the blanks after it, so the test is whether a word typed here would join it.
                inText |= touched
                        && Lexeme.split(line.substring(lexeme.start(), cursor) + "x")
                                        .size()
                                == 1;
            } else if (touched && lexeme.isName()) {
                wordCursor = cursor - lexeme.start();
                word = lexeme.open() ? lexeme.text().substring(0, wordCursor) : lexeme.text();
            } else if (touched && lexeme.kind() != Lexeme.Kind.SYMBOL) {
                inText = true;
            } else if (!lexeme.is(";")) {
                (lexeme.start() < cursor ? before : after).add(lexeme);
            } else if (lexeme.start() < cursor) {
                before.clear();
            } else {
                break;
            }
        }
        return new Place(line, cursor, before, word, wordCursor, after, inText);
    }

    /** The names, each with a dot after it, that come right before the word. */
    List<String> qualifiers() {
        List<String> names = new ArrayList<>();
        for (int at = before.size() - 2;
                at >= 0 && before.get(at).isName() && before.get(at + 1).is(".");
                at -= 2) {
            names.add(0, before.get(at).name());
        }
        return names;
    }

    /** The statement up to the word and its qualifiers. */
    List<Lexeme> lead() {
        return before.subList(0, before.size() - 2 * qualifiers().size());
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word);
    }

    /** Candidates come with their quotes. */
    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }

    @Override
    public int rawWordCursor() {
        return wordCursor;
    }

    @Override
    public int rawWordLength() {
        return word.length();
    }
}
