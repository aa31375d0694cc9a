package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar.ColumnContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.LabelContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MemberContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.NameContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TableNameContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;

/** See {@link SqlParser#withoutCatalog}. */
final class CatalogRemoval {
    private CatalogRemoval() {}

    static String apply(ParserRuleContext query, String catalog, String schema) {
        // Each as its words after the catalog's, under the token of the catalog's.
        Map<Token, List<LabelContext>> names = new TreeMap<>(Comparator.comparingInt(Token::getStartIndex));
        Set<List<String>> tables = new HashSet<>();
        for (ParseTree node : Trees.getDescendants(query)) {
            if (node instanceof NameContext name
                    && !name.label().isEmpty()
                    && Tokens.text(name).equalsIgnoreCase(catalog)) {
                names.put(name.getStart(), name.label());
                if (name.getParent() instanceof TableNameContext) {
                    tables.add(keys(name.label()));
                }
            } else if (node instanceof ColumnContext column
                    && Tokens.text(column).equalsIgnoreCase(catalog)) {
                names.put(column.getStart(), membersAfter(column));
            }
        }
        CharStream source = query.getStart().getInputStream();
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Map.Entry<Token, List<LabelContext>> name : names.entrySet()) {
            List<String> words = keys(name.getValue());
            boolean hasSchema = words.size() > 1 && tables.contains(words.subList(0, 2));
            if (hasSchema || (!words.isEmpty() && tables.contains(words.subList(0, 1)))) {
                text.append(source.getText(Interval.of(done, name.getKey().getStartIndex() - 1)))
                        .append(hasSchema ? "" : schema + ".");
                done = name.getValue().get(0).getStart().getStartIndex();
            }
        }
        return text.append(source.getText(Interval.of(done, source.size() - 1))).toString();
    }

    private static List<LabelContext> membersAfter(ColumnContext column) {
        List<LabelContext> labels = new ArrayList<>();
        for (ParserRuleContext outer = column.getParent();
                outer instanceof MemberContext member && member.label() != null;
                outer = outer.getParent()) {
            labels.add(member.label());
        }
        return labels;
    }

    private static List<String> keys(List<LabelContext> labels) {
        return labels.stream()
                .map(label -> Tokens.text(label).toLowerCase(Locale.ROOT))
                .toList();
    }
}
