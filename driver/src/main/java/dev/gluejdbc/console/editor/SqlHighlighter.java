package dev.gluejdbc.console.editor;

import dev.gluejdbc.console.output.Text;
import dev.gluejdbc.grammar.Lexeme;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours SQL by the engine's own lexer, in the basic colours, which suit both light and dark themes. */
final class SqlHighlighter extends DefaultHighlighter {
    @Override
    public AttributedString highlight(LineReader reader, String text) {
        // JLine's own way shows the match of a search, a selection and control characters.
        if (reader.getSearchTerm() != null
                || reader.getRegionActive() != LineReader.RegionType.NONE
                || !Text.printable(text.replace('\t', ' ')).equals(text.replace('\t', ' '))) {
            return super.highlight(reader, text);
        }
        AttributedStringBuilder colored = new AttributedStringBuilder();
        int end = 0;
        for (Lexeme lexeme : Lexeme.split(text)) {
            colored.append(text.substring(end, lexeme.start())).append(lexeme.text(), styleOf(lexeme.kind()));
            end = lexeme.end();
        }
        return colored.append(text.substring(end)).toAttributedString();
    }

    private static AttributedStyle styleOf(Lexeme.Kind kind) {
        return switch (kind) {
            case KEYWORD -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
            case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
            case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
            case COMMENT -> AttributedStyle.DEFAULT.faint();
            case WORD, QUOTED_WORD, SYMBOL -> AttributedStyle.DEFAULT;
        };
    }
}
