package dev.gluejdbc.glue.hive;

import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.catalog.InputKind;
import dev.gluejdbc.runtime.RemoteSettings;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.RemoteAccess;
import dev.gluejdbc.spi.RemoteEngine;
import dev.gluejdbc.type.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;

/**
 * Whether Trino or Athena reads a Hive table as we do, as far as its entry tells. An obstacle is a difference that is
 * certain. A doubt is one that depends on the files, or on how Trino is set up, which the user may know better.
 */
record RemoteReading(Entry entry, Serde serde, RemoteEngine engine, Settings settings) {
    private static final Pattern MEMBER_NAME = Pattern.compile("(?<=[<,])[\\w$.]+:");
    private static final Pattern ANY_MEMBER_NAME = Pattern.compile("(?<=[<,])(`[^`]*`|[^<>,:]+):");
    private static final Pattern HIVE_TYPES = Pattern.compile(
            "(?:(?:boolean|tinyint|smallint|int|bigint|float|double|string|binary|date|timestamp|array|map|struct|uniontype"
                    + "|decimal(?:\\(\\d+(?:,\\d+)?\\))?|(?:var)?char\\(\\d+\\))(?:[<>,]++|$))++");
    private static final Pattern CHAR = Pattern.compile("(?<!var)char\\s*\\(");
    private static final Pattern TIMESTAMP = Pattern.compile("\\btimestamp\\b(?!\\s*:)");

    RemoteAccess access(Supplier<RemotePartitions> partitions) {
        return entry.remoteObstacle(engine)
                .or(this::typeObstacle)
                .or(this::keyObstacle)
                .or(this::storageObstacle)
                .or(() -> obstacle(partitions.get()))
                .<RemoteAccess>map(RemoteAccess.Refused::new)
                .orElseGet(() -> new RemoteAccess.Shared(
                        entry.name(),
                        RemoteAccess.Format.HIVE,
                        OptionalLong.empty(),
                        refusedFields(partitions.get()),
                        partitions.get().keysWithApostrophes()));
    }

    private Optional<String> storageObstacle() {
        return layoutObstacle()
                .or(() -> new RemoteSerdeSettings(entry, serde, engine).obstacle())
                .or(() -> doubt().flatMap(this::unlessTolerant));
    }

    private Optional<String> obstacle(RemotePartitions partitions) {
        if (partitions.oddity().isPresent()) {
            return partitions.oddity().map(reason -> reason.formatted(engine));
        }
        return partitions.storages().stream()
                .map(storage -> new Entry(
                        entry.name(),
                        entry.stored().toBuilder().storageDescriptor(storage).build(),
                        entry.lake()))
                .flatMap(own -> Serde.of(own.storage())
                        .flatMap(used -> new RemoteReading(own, used, engine, settings).storageObstacle())
                        .stream())
                .findFirst()
                .map(reason -> "has a partition that " + reason);
    }

    private Optional<String> layoutObstacle() {
        InputKind input = InputKind.of(entry.storage());
        if (input == InputKind.SPARK) {
            return Optional.of("is a Spark data source table, whose entry describes neither its columns nor its files");
        }
        if (RemotePartitions.isIncomplete(entry.storage())) {
            return Optional.of("lacks an InputFormat or an OutputFormat, which %s requires".formatted(engine));
        }
        if (input == InputKind.CLOUDTRAIL && engine == RemoteEngine.TRINO) {
            return Optional.of("has CloudTrail's input format, which Trino lacks");
        }
        if (input == InputKind.MANIFESTS && entry.lake().stores().isFenced()) {
            return Optional.of("has manifests, which may name files that enable_external_access forbids");
        }
        long names = columns().map(column -> lower(column.name())).distinct().count();
        return names < columns().count() ? Optional.of("has two columns or keys of one name") : Optional.empty();
    }

    /** One such column fails every query of its table. Athena takes blanks, and more names of members. */
    private Optional<String> typeObstacle() {
        return columns()
                .filter(column -> {
                    String type = lower(column.type());
                    String bare = engine == RemoteEngine.TRINO
                            ? MEMBER_NAME.matcher(type).replaceAll("")
                            : ANY_MEMBER_NAME.matcher(type.replace(" ", "")).replaceAll("");
                    return !HIVE_TYPES.matcher(bare).matches();
                })
                .findFirst()
                .map(column -> "has the column \"%s\" of type %s, which %s cannot read"
                        .formatted(column.name(), column.type(), engine));
    }

    private Optional<String> keyObstacle() {
        return entry.stored().partitionKeys().stream()
                .filter(key -> lower(key.type()).matches("(?s)\\s*binary\\s*|.*<.*"))
                .findFirst()
                .map(key -> "has the partition key \"%s\" of type %s, which %s does not allow"
                        .formatted(key.name(), key.type(), engine));
    }

    private Optional<String> doubt() {
        if (entry.isProjected() && engine == RemoteEngine.TRINO) {
            return Optional.of(
                    "projects its partitions, and Trino finds none without hive.partition-projection-enabled");
        }
        if (!entry.storage().bucketColumns().isEmpty() && !isWrittenByTrino()) {
            return Optional.of(
                    "has buckets, and %s misses the rows that are not in the file it expects".formatted(engine));
        }
        if (!serde.readsLines() || HiveCreation.seemsOurs(entry, serde)) {
            return Optional.empty();
        }
        if (serde == Serde.OPEN_CSV) {
            return Optional.of("has OpenCSVSerde, and %s loses the rows with a line break or a stray quote in a cell"
                    .formatted(engine));
        }
        if (serde == Serde.OPENX_JSON) {
            return Optional.of("has OpenX's JsonSerDe, and %s reads only the first object of a line".formatted(engine));
        }
        return entry.parameter("write.compression")
                .or(() -> entry.parameter("compressionType"))
                .or(() -> Entry.find("compressionType", entry.storage().parameters()))
                .filter(codec -> !codec.matches("(?i)none|uncompressed|"))
                .map(codec -> "records the codec %s, and %s knows a file's codec only by its extension"
                        .formatted(codec, engine));
    }

    private Map<String, String> refusedFields(RemotePartitions partitions) {
        Map<String, String> types = new HashMap<>();
        columns().forEach(column -> types.put(column.name(), lower(column.type())));
        List<String> keys = entry.partitionKeys();
        Map<String, String> refused = new HashMap<>();
        for (Field field : entry.fields()) {
            boolean isKey = keys.contains(field.name());
            Optional<String> refusal = isKey && field.type() == SimpleType.TIMESTAMP
                    ? timestampKeyRefusal(field, partitions)
                    : refusal(field, types.getOrDefault(field.name(), ""), isKey);
            refusal.ifPresent(reason -> refused.put(field.name(), reason));
        }
        return refused;
    }

    private Optional<String> timestampKeyRefusal(Field key, RemotePartitions partitions) {
        String reason = "is a partition key that %s microseconds, of which %s keeps only milliseconds";
        if (partitions.cutKeys().contains(key.name())) {
            return Optional.of(reason.formatted("has", engine));
        }
        return partitions.areAllSeen() ? Optional.empty() : unlessTolerant(reason.formatted("may have", engine));
    }

    private Optional<String> refusal(Field field, String declared, boolean isKey) {
        if (serde == Serde.OPEN_CSV && !isKey && !declared.equals("string")) {
            return Optional.of(
                    "is not a string, and %s converts the cells of OpenCSVSerde differently".formatted(engine));
        }
        if (CHAR.matcher(declared).find()) {
            if (field.type() != SimpleType.VARCHAR) {
                return Optional.of("holds a char(n), which %s pads".formatted(engine));
            }
            // Our reader of ORC drops the blanks too, and Trino writes none to Parquet.
            return !isKey && (serde == Serde.ORC || (serde == Serde.PARQUET && isWrittenByTrino()))
                    ? Optional.empty()
                    : unlessTolerant("is a char(n), whose trailing blanks %s does not keep".formatted(engine));
        }
        return engine == RemoteEngine.ATHENA && TIMESTAMP.matcher(declared).find()
                ? unlessTolerant("has timestamps, of which Athena keeps only milliseconds")
                : Optional.empty();
    }

    /**
     * Trino records its version, also in an external table that it only declares over others' files, which it does not count.
     * Athena records a query's id only if that query wrote the table.
     */
    private boolean isWrittenByTrino() {
        Set<String> names = entry.stored().parameters().keySet();
        boolean isOnlyDeclared = !"MANAGED_TABLE".equals(entry.stored().tableType())
                && (names.contains("presto_version") || names.contains("trino_version"))
                && !names.contains("numFiles");
        return (names.contains("presto_query_id") || names.contains("trino_query_id")) && !isOnlyDeclared;
    }

    private Optional<String> unlessTolerant(String doubt) {
        return RemoteSettings.doubt(doubt, settings);
    }

    private Stream<Column> columns() {
        return Stream.concat(entry.storage().columns().stream(), entry.stored().partitionKeys().stream());
    }

    private static String lower(@Nullable String text) {
        return Objects.requireNonNullElse(text, "").toLowerCase(Locale.ROOT);
    }
}
