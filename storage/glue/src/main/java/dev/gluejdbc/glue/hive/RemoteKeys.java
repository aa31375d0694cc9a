package dev.gluejdbc.glue.hive;

import dev.gluejdbc.formats.text.StringLimits;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Partition;

/** How Trino and Athena read the values of partitions. We cast them, whereas they take only Java's spellings. */
record RemoteKeys(Entry entry, List<Field> keys, List<Partition> partitions) {
    private static final String DAY = "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}";
    private static final Pattern FINER_THAN_MILLISECONDS = Pattern.compile("\\.[0-9]{3}0{0,2}[1-9]");

    /** Describes a value that they take for another, or that fails every query of the table. */
    Optional<String> misspelling() {
        return IntStream.range(0, keys.size())
                .boxed()
                .flatMap(index -> values(index)
                        .filter(spelling(index).asMatchPredicate().negate())
                        .map(value -> "%s = '%s'".formatted(keys.get(index).name(), value)))
                .findFirst();
    }

    /** The timestamp keys that have a value which would be cut to milliseconds. */
    Set<String> cut() {
        return keysWith(SimpleType.TIMESTAMP, FINER_THAN_MILLISECONDS.asPredicate());
    }

    Set<String> withApostrophes() {
        return keysWith(SimpleType.VARCHAR, value -> value.contains("'"));
    }

    private Set<String> keysWith(Type type, Predicate<String> value) {
        return IntStream.range(0, keys.size())
                .filter(index -> keys.get(index).type() == type && values(index).anyMatch(value))
                .mapToObj(index -> keys.get(index).name())
                .collect(Collectors.toSet());
    }

    private Stream<String> values(int key) {
        return partitions.stream()
                .map(Partition::values)
                .filter(values -> key < values.size())
                .map(values -> values.get(key))
                .filter(value -> value != null && !value.equals(PartitionNames.NULL));
    }

    private Pattern spelling(int key) {
        Type type = keys.get(key).type();
        if (type instanceof DecimalType decimal) {
            return Pattern.compile("[+-]?(?=\\.?[0-9])[0-9]*(\\.[0-9]{0,%d}0*)?".formatted(decimal.scale()));
        }
        if (!(type instanceof SimpleType simple)) {
            return Pattern.compile("(?s).*");
        }
        return Pattern.compile(
                switch (simple) {
                    case BOOLEAN -> "(?i)true|false";
                    case TINYINT, SMALLINT, INTEGER, BIGINT -> "[+-]?[0-9]+";
                    case FLOAT, DOUBLE -> "[+-]?(([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?|Infinity|NaN)";
                    case DATE -> DAY + "( 00:00:00)?";
                    case TIMESTAMP -> DAY + "( (?!24)[0-9]{1,2}:[0-9]{1,2}(:[0-9]{1,2}(\\.[0-9]{1,9})?)?)?";
                    default -> text(key);
                });
    }

    private String text(int key) {
        String declared = entry.stored().partitionKeys().get(key).type();
        int limit = new StringLimits(List.of(Objects.requireNonNullElse(declared, "")), 0).next();
        return limit == StringLimits.NONE ? "(?s).*" : "(?s).{0,%d}".formatted(limit);
    }
}
