package dev.gluejdbc.glue.hive;

import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.catalog.EntryKinds;
import dev.gluejdbc.glue.catalog.Lake;
import dev.gluejdbc.glue.catalog.Options;
import dev.gluejdbc.glue.catalog.TableFormat;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.spi.TableDefinition;
import dev.gluejdbc.spi.TableWriter;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;

/** Claims plain Hive tables in Parquet. */
public final class HiveFormat implements TableFormat {
    /** For {@link ServiceLoader}. */
    public HiveFormat() {}

    @Override
    public Optional<Table> open(Entry entry) {
        return EntryKinds.special(entry).isEmpty() && isParquet(entry.storage())
                ? Optional.of(new HiveTable(entry))
                : Optional.empty();
    }

    @Override
    public Optional<TableWriter> create(TableDefinition table, Database database, Lake lake, QueryContext context) {
        Options options = new Options(table.options());
        boolean hive = Stream.of("type", "table_type")
                .map(options::take)
                .flatMap(Optional::stream)
                .allMatch("hive"::equalsIgnoreCase);
        return hive ? Optional.of(new HiveCreation(table, options, database, lake, context).start()) : Optional.empty();
    }

    static boolean isParquet(StorageDescriptor storage) {
        return EntryKinds.serdeOf(storage)
                .filter(serde -> serde.toLowerCase(Locale.ROOT).contains("parquet"))
                .isPresent();
    }
}
