package dev.gluejdbc.remote;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.remote.client.Encoding;
import dev.gluejdbc.remote.client.Endpoint;
import dev.gluejdbc.remote.sql.Target;
import dev.gluejdbc.runtime.RemoteSettings;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.RemoteAccess;
import dev.gluejdbc.spi.RemoteEngine;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.TrinoTypes;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of one query, as the remote engine knows them. */
final class RemoteTables implements Target {
    private static final int ATHENAS_MAX_LENGTH = 262_144;

    private final Endpoint endpoint;
    private final Settings settings;
    private final Predicate<String> isShared;
    private final IdentityHashMap<Scannable, RemoteAccess> accesses = new IdentityHashMap<>();
    private boolean readsTimestamps;

    RemoteTables(Endpoint endpoint, Settings settings, Predicate<String> isShared) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.isShared = isShared;
    }

    /** Whether a field that has been asked about is a timestamp of a Hive table. */
    boolean readsTimestamps() {
        return readsTimestamps;
    }

    @Override
    public Optional<String> refusal(Scannable table) {
        Optional<String> reason =
                table instanceof RemoteQueryTable query ? query.obstacle() : obstacle(accessTo(table));
        return reason.map(text -> "Table %s %s.".formatted(table.description(), text));
    }

    @Override
    public Optional<String> refusal(Scannable table, Field field) {
        if (!(accessTo(table) instanceof RemoteAccess.Shared shared)) {
            return Optional.empty();
        }
        readsTimestamps |= shared.format() == RemoteAccess.Format.HIVE
                && TrinoTypes.holds(field.type(), SimpleType.TIMESTAMP::equals);
        return obstacle(shared, field)
                .map(text -> "Column \"%s\" of %s %s.".formatted(field.name(), table.description(), text));
    }

    @Override
    public String name(Scannable table) {
        if (table instanceof RemoteQueryTable query) {
            return query.asSubquery();
        }
        RemoteAccess.Shared shared = (RemoteAccess.Shared) accessTo(table);
        String name = Stream.of(
                        catalogSetting(shared).map(settings::get).orElse(endpoint.catalog()),
                        shared.name().schema(),
                        shared.name().name())
                .map(TrinoLiterals::name)
                .collect(Collectors.joining("."));
        return shared.snapshot().isPresent()
                ? name + " FOR VERSION AS OF " + shared.snapshot().getAsLong()
                : name;
    }

    /**
     * There a {@code char(n)} is padded, and compares as if it were not. A Hive table's timestamp has three digits if it is a
     * partition key, and always on Athena.
     */
    @Override
    public String read(Scannable table, Field field, String column, List<Expression> filters) {
        if (!(table instanceof Table stored)) {
            return column;
        }
        if (stored.charLengths().containsKey(field.name())) {
            return "rtrim(CAST(%s AS varchar), ' ')".formatted(column);
        }
        if (breaksGlueFilter(stored, field, filters)) {
            return "(%s || '')".formatted(column);
        }
        boolean hasThreeDigits = field.type() == SimpleType.TIMESTAMP
                && accessTo(table) instanceof RemoteAccess.Shared shared
                && shared.format() == RemoteAccess.Format.HIVE
                && (endpoint.engine() == RemoteEngine.ATHENA
                        || stored.partitionKeys().contains(field.name()));
        return hasThreeDigits ? TrinoTypes.cast(column, field.type()) : column;
    }

    @Override
    public int maxLength() {
        return endpoint.engine() == RemoteEngine.ATHENA ? ATHENAS_MAX_LENGTH : Target.super.maxLength();
    }

    @Override
    public String encode(String value, Type type) {
        return Encoding.TRANSLATED.encode(value, type);
    }

    /**
     * Trino asks Glue for the partitions with a key's wanted values, and does not escape an apostrophe in them. For a function of
     * the key it asks for all, and prunes them itself.
     */
    private boolean breaksGlueFilter(Table table, Field field, List<Expression> filters) {
        return endpoint.engine() == RemoteEngine.TRINO
                && field.type() == SimpleType.VARCHAR
                && table.partitionKeys().contains(field.name())
                && accessTo(table) instanceof RemoteAccess.Shared shared
                && shared.format() == RemoteAccess.Format.HIVE
                && (shared.keysWithApostrophes().contains(field.name())
                        || filters.stream().anyMatch(RemoteTables::hasApostrophe));
    }

    private static boolean hasApostrophe(Expression expression) {
        return expression instanceof Literal literal
                ? literal.value() instanceof Bytes text && text.toString().contains("'")
                : expression.children().stream().anyMatch(RemoteTables::hasApostrophe);
    }

    private Optional<String> obstacle(RemoteAccess access) {
        if (!(access instanceof RemoteAccess.Shared shared)) {
            return Optional.of(
                    access instanceof RemoteAccess.Refused refused ? refused.reason() : "is made by the driver");
        }
        if (!isShared.test(shared.name().catalog())) {
            return Optional.of("is not in the catalog that remote_catalog stands for, the connection's first of Glue");
        }
        return catalogSetting(shared)
                .filter(setting -> settings.get(setting).isEmpty())
                .map(setting -> "needs a catalog for its format in Trino, and %s names none".formatted(setting.name()));
    }

    private Optional<String> obstacle(RemoteAccess.Shared table, Field field) {
        if (field.hidden()) {
            return Optional.of("is a hidden one");
        }
        if (table.format() == RemoteAccess.Format.DELTA
                && TrinoTypes.holds(field.type(), SimpleType.TIMESTAMPTZ::equals)) {
            return RemoteSettings.doubt(
                    "has Delta Lake's timestamps, of which %s keeps only milliseconds".formatted(endpoint), settings);
        }
        return Optional.ofNullable(table.refusedFields().get(field.name()));
    }

    /** Empty if the table is in the endpoint's own catalog. */
    private Optional<Setting<String>> catalogSetting(RemoteAccess.Shared table) {
        return switch (endpoint.engine() == RemoteEngine.ATHENA ? RemoteAccess.Format.HIVE : table.format()) {
            case HIVE -> Optional.empty();
            case ICEBERG -> Optional.of(RemoteSettings.ICEBERG_CATALOG);
            case DELTA -> Optional.of(RemoteSettings.DELTA_CATALOG);
        };
    }

    private RemoteAccess accessTo(Scannable table) {
        return accesses.computeIfAbsent(table, asked -> asked.remoteAccess(endpoint.engine()));
    }
}
