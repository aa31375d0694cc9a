package dev.gluejdbc.remote;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.remote.client.Encoding;
import dev.gluejdbc.remote.client.RemoteClient;
import dev.gluejdbc.remote.client.RemoteColumn;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The result of a query in the remote engine's own SQL. */
final class RemoteQueryTable implements Scannable {
    private static final Pattern FIRST_WORD = Pattern.compile("(?s)(?:[\\s(]++|--[^\\r\\n]*+|/\\*.*?\\*/)*+(\\w+)");
    private static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
    private static final Set<String> LISTINGS = Set.of("show", "describe", "desc");

    /** Types that behave there as ours do here. A {@code char(n)} or an instant in its own zone does not. */
    private static final Pattern ALIKE = Pattern.compile(
            "(?i)boolean|tinyint|smallint|integer|bigint|real|double|date|varbinary|(varchar|decimal)(\\(.*\\))?|timestamp\\(6\\)");

    private static final double GUESSED_ROWS = 100_000;

    private final String sql;
    private final List<RemoteColumn> columns;
    private final List<Field> fields;
    private final SingleRun run;

    private RemoteQueryTable(String sql, List<RemoteColumn> columns, QueryContext context) {
        this.sql = sql;
        this.columns = columns;
        this.fields = fieldsOf(columns);
        List<Type> types = fields.stream().map(Field::type).toList();
        // A subquery loses its order, so the text is sent as it is wherever it can be.
        String sent = types.stream().noneMatch(Type::isNested) ? sql : encoded();
        this.run = new SingleRun(new RemoteClient.Request(sent, types, /* needsMicroseconds= */ false), context);
    }

    /** It asks the engine for the columns, and waits. */
    static RemoteQueryTable of(String text, QueryContext context) {
        String stripped = text.strip();
        String sql = stripped.endsWith(";") ? stripped.substring(0, stripped.length() - 1) : stripped;
        if (!QUERIES.contains(firstWord(sql)) && !LISTINGS.contains(firstWord(sql))) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "remote_query takes only a query, SHOW or DESCRIBE, and this text starts with none. Check its first word, or send it with the engine's own driver.");
        }
        return new RemoteQueryTable(sql, RemoteClient.of(context).describe(sql, context), context);
    }

    @Override
    public String description() {
        return RemoteQueryFunction.NAME;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    /** Why it cannot be part of a larger remote query. */
    Optional<String> obstacle() {
        if (!QUERIES.contains(firstWord(sql))) {
            return Optional.of("holds a statement that cannot be a subquery");
        }
        return columns.stream()
                .filter(column -> !ALIKE.matcher(column.spelling()).matches())
                .findFirst()
                .map(column -> "has the column \"%s\" of type %s, which only the driver converts"
                        .formatted(column.name(), column.spelling()));
    }

    /** With the fields' names. */
    String asSubquery() {
        return "(SELECT * FROM " + aliased() + ")";
    }

    @Override
    public Scan scan(ScanRequest request, QueryContext context) {
        return new Scan() {
            @Override
            public Map<String, String> explain() {
                return Map.of("Remote SQL", sql);
            }

            @Override
            public CompletableFuture<Estimate> estimate(boolean maySample) {
                return CompletableFuture.completedFuture(Estimate.ofRows(GUESSED_ROWS));
            }

            @Override
            public void prepare() {
                run.expectReader();
            }

            @Override
            public Source<Source<Batch>> splits(List<Condition> hints) {
                return Source.of(List.of(run.reader(request.columns())).iterator());
            }
        };
    }

    private String encoded() {
        return fields.stream()
                .map(field -> Encoding.PASSED_THROUGH.encode(TrinoLiterals.name(field.name()), field.type()))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + aliased()));
    }

    private String aliased() {
        return fields.stream()
                .map(field -> TrinoLiterals.name(field.name()))
                .collect(Collectors.joining(", ", "(\n" + sql + "\n) AS given (", ")"));
    }

    private static String firstWord(String sql) {
        Matcher word = FIRST_WORD.matcher(sql);
        return word.lookingAt() ? word.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** A name that repeats gets a number, as in a subquery. */
    private static List<Field> fieldsOf(List<RemoteColumn> columns) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Field> fields = new ArrayList<>();
        for (RemoteColumn column : columns) {
            String name = column.name();
            for (int number = 1; !taken.add(name); number++) {
                name = column.name() + "_" + number;
            }
            fields.add(new Field(name, column.type()));
        }
        return fields;
    }
}
