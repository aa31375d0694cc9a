package dev.gluejdbc.glue.log;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.glue.log.Exchanges.Exchange;
import dev.gluejdbc.glue.log.Exchanges.Reply;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.ComputedTable;
import dev.gluejdbc.spi.ComputedTable.Attribute;
import dev.gluejdbc.spi.Procedure;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.StructType.Member;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code enable_logging}, {@code disable_logging}, {@code truncate_duckdb_logs} and {@code duckdb_logs_parsed}. */
public enum LogProcedures implements Procedure {
    ENABLE_LOGGING,
    DISABLE_LOGGING,
    TRUNCATE_DUCKDB_LOGS,
    DUCKDB_LOGS_PARSED;

    private static final Type HEADERS = new MapType(SimpleType.VARCHAR, SimpleType.VARCHAR);
    private static final Type REQUEST = new StructType(List.of(
            new Member("type", SimpleType.VARCHAR),
            new Member("url", SimpleType.VARCHAR),
            new Member("start_time", SimpleType.TIMESTAMPTZ),
            new Member("duration_ms", SimpleType.BIGINT),
            new Member("headers", HEADERS)));
    private static final Type RESPONSE = new StructType(List.of(
            new Member("status", SimpleType.VARCHAR),
            new Member("reason", SimpleType.VARCHAR),
            new Member("headers", HEADERS)));

    /** DuckDB's names for the statuses that AWS sends. */
    private static final Map<Integer, String> STATUSES = Map.ofEntries(
            Map.entry(200, "OK"),
            Map.entry(204, "NoContent"),
            Map.entry(206, "PartialContent"),
            Map.entry(301, "MovedPermanently"),
            Map.entry(307, "TemporaryRedirect"),
            Map.entry(400, "BadRequest"),
            Map.entry(403, "Forbidden"),
            Map.entry(404, "NotFound"),
            Map.entry(409, "Conflict"),
            Map.entry(412, "PreconditionFailed"),
            Map.entry(416, "RangeNotSatisfiable"),
            Map.entry(429, "TooManyRequests"),
            Map.entry(500, "InternalServerError"),
            Map.entry(502, "BadGateway"),
            Map.entry(503, "ServiceUnavailable"),
            Map.entry(504, "GatewayTimeout"));

    @Override
    public String functionName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isPrivate() {
        return this == DUCKDB_LOGS_PARSED;
    }

    @Override
    public Scannable bind(List<Literal> arguments, Map<String, Literal> options, Caller caller, QueryContext context) {
        check(arguments, options);
        Exchanges log = Exchanges.of(context);
        if (this == DUCKDB_LOGS_PARSED) {
            return new ComputedTable<>("duckdb_logs_parsed('HTTP')", columns(), conditions -> log.exchanges().stream());
        }
        Supplier<Boolean> change = caller.change(Optional.empty(), () -> {
            if (this == TRUNCATE_DUCKDB_LOGS) {
                log.clear();
            } else {
                log.setEnabled(this == ENABLE_LOGGING);
            }
            return true;
        });
        // As in DuckDB, the result has this column and no rows.
        return new ComputedTable<Boolean>(
                functionName() + "()",
                List.of(Attribute.flag("Success", done -> done)),
                conditions -> Stream.of(change.get()).filter(done -> false));
    }

    private void check(List<Literal> arguments, Map<String, Literal> options) {
        boolean takesType = this == ENABLE_LOGGING || this == DUCKDB_LOGS_PARSED;
        boolean sound = arguments.size() <= (takesType ? 1 : 0)
                && arguments.stream().allMatch(type -> textOf(type).matches("\\[?http]?"))
                && options.entrySet().stream()
                        .allMatch(option -> this == ENABLE_LOGGING
                                && (option.getKey().equals("level")
                                        || (option.getKey().equals("storage")
                                                && textOf(option.getValue()).equals("memory"))));
        if (!sound) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "The only log is that of HTTP requests, kept in memory. Call %s(%s)."
                            .formatted(functionName(), takesType ? "'HTTP'" : ""));
        }
    }

    private static String textOf(Literal literal) {
        Object value = literal.value();
        return value == null
                ? ""
                : ValueText.format(literal.type(), value, ZoneOffset.UTC).toLowerCase(Locale.ROOT);
    }

    private static List<Attribute<Exchange>> columns() {
        return List.of(
                number("context_id"),
                Attribute.text("scope", exchange -> "CONNECTION"),
                number("connection_id"),
                number("transaction_id"),
                number("query_id"),
                number("thread_id"),
                new Attribute<>(
                        "timestamp",
                        SimpleType.TIMESTAMPTZ,
                        exchange -> exchange.start().plus(exchange.duration())),
                Attribute.text("type", exchange -> "HTTP"),
                Attribute.text("log_level", exchange -> "DEBUG"),
                new Attribute<>(
                        "request",
                        REQUEST,
                        exchange -> List.of(
                                exchange.method(),
                                exchange.url(),
                                exchange.start(),
                                exchange.duration().toMillis(),
                                exchange.headers())),
                new Attribute<>(
                        "response",
                        RESPONSE,
                        exchange ->
                                exchange.reply().map(LogProcedures::response).orElse(null)));
    }

    private static List<Object> response(Reply reply) {
        return List.of(
                STATUSES.getOrDefault(reply.status(), "Status") + "_" + reply.status(),
                reply.reason(),
                reply.headers());
    }

    /** DuckDB numbers things that we do not. */
    private static Attribute<Exchange> number(String name) {
        return new Attribute<>(name, SimpleType.UBIGINT, exchange -> null);
    }
}
