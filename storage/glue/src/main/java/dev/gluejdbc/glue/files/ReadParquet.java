package dev.gluejdbc.glue.files;

import dev.gluejdbc.formats.ColumnMatching;
import dev.gluejdbc.formats.parquet.ParquetFooter;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.scan.FileFormat;
import dev.gluejdbc.glue.scan.Footers;
import dev.gluejdbc.glue.scan.Samples;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Usage;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code read_parquet}: the footers give the columns. */
public final class ReadParquet extends ReadFiles {
    private static final int FOOTERS_AT_ONCE = 32;

    public ReadParquet() {
        super(List.of("read_parquet", "parquet_scan"), List.of(".parquet"));
    }

    @Override
    public Optional<Usage> usage() {
        return Optional.of(
                Usage.of("The rows of Parquet files.", "read_parquet('data/*.parquet')", "VARCHAR", "VARCHAR[]"));
    }

    @Override
    Detector configure(Arguments options, QueryContext context) {
        return new FromFooters(
                options.flag("binary_as_string").orElse(false),
                options.flag(ColumnMatching.ROW_NUMBER_NAME).orElse(false),
                context);
    }

    private record FromFooters(boolean binaryAsString, boolean rowNumbers, QueryContext context) implements Detector {
        @Override
        public FileSchema detect(List<ListedFile> files, Samples samples) {
            return detectEach(files.subList(0, 1), samples).get(0);
        }

        @Override
        public List<FileSchema> detectEach(List<ListedFile> files, Samples samples) {
            Footers footers = new Footers(samples, context);

            List<FileSchema> schemas = new ArrayList<>();
            for (int first = 0; first < files.size(); first += FOOTERS_AT_ONCE) {
                List<ListedFile> some = files.subList(first, Math.min(files.size(), first + FOOTERS_AT_ONCE));
                for (ParquetFooter footer : context.await(Futures.all(some.stream()
                        .map(file -> footers.sample(file.as(format(), Map.of())))
                        .toList()))) {

                    schemas.add(new FileSchema(
                            binaryAsString ? footer.fieldsWithBinaryAsString() : footer.fields(), wanted -> format()));
                }
            }
            return schemas;
        }

        @Override
        public List<Field> addedFields() {
            return rowNumbers ? List.of(new Field(ColumnMatching.ROW_NUMBER_NAME, SimpleType.BIGINT)) : List.of();
        }

        private FileFormat format() {
            return new FileFormat.Parquet(
                    rowNumbers ? ColumnMatching.BY_NAME_WITH_ROW_NUMBERS : ColumnMatching.BY_NAME);
        }
    }
}
