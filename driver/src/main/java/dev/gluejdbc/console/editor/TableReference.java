package dev.gluejdbc.console.editor;

import dev.gluejdbc.grammar.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A table that a statement names. An unfinished statement does not parse, so these are found by the words around them.
 *
 * @param alias the last part of its name if it has no other
 */
record TableReference(List<String> name, String alias) {
    private static final Set<String> BEFORE_TABLE = Set.of("from", "join", "into", "table", "view");
    private static final Set<String> BEFORE_TABLE_AT_START =
            Set.of("describe", "desc", "summarize", "copy", "pivot", "unpivot");
    private static final Set<String> OTHER_CLAUSES =
            Set.of("select", "where", "by", "having", "qualify", "window", "values", "with");

    static List<TableReference> findAll(List<Lexeme> statement) {
        List<TableReference> tables = new ArrayList<>();
        for (int start = 1; start < statement.size(); start++) {
            if (statement.get(start).isName() && isExpectedAfter(statement.subList(0, start))) {
                tables.add(read(statement.subList(start, statement.size())));
            }
        }
        return tables;
    }

    static boolean isExpectedAfter(List<Lexeme> lead) {
        if (lead.isEmpty()) {
            return false;
        }
        String last = spelling(lead.get(lead.size() - 1));
        return BEFORE_TABLE.contains(last)
                || (lead.size() == 1 && BEFORE_TABLE_AT_START.contains(last))
                || (last.equals(",") && endsInFromClause(lead));
    }

    private static boolean endsInFromClause(List<Lexeme> lead) {
        int depth = 0;
        for (int at = lead.size() - 1; at >= 0 && depth >= 0; at--) {
            String word = spelling(lead.get(at));
            depth += word.equals(")") ? 1 : word.equals("(") ? -1 : 0;
            if (depth == 0 && (word.equals("from") || OTHER_CLAUSES.contains(word))) {
                return word.equals("from");
            }
        }
        return false;
    }

    private static TableReference read(List<Lexeme> rest) {
        List<String> name = new ArrayList<>(List.of(rest.get(0).name()));
        int at = 1;
        for (; at + 1 < rest.size() && rest.get(at).is(".") && rest.get(at + 1).isName(); at += 2) {
            name.add(rest.get(at + 1).name());
        }
        at += at < rest.size() && rest.get(at).is("AS") ? 1 : 0;
        boolean aliased = at < rest.size()
                && (rest.get(at).kind() == Lexeme.Kind.QUOTED_WORD
                        || Lexeme.isPlainName(rest.get(at).text()));
        return new TableReference(name, aliased ? rest.get(at).name() : name.get(name.size() - 1));
    }

    private static String spelling(Lexeme lexeme) {
        return lexeme.text().toLowerCase(Locale.ROOT);
    }
}
