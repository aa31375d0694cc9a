package dev.gluejdbc.glue.files;

import dev.gluejdbc.formats.avro.AvroFormat;
import dev.gluejdbc.formats.codec.StreamCodec;
import dev.gluejdbc.glue.scan.FileFormat;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Usage;
import java.util.List;
import java.util.Optional;

/** {@code read_avro}: the first file's schema gives the columns. */
public final class ReadAvro extends ReadFiles {
    public ReadAvro() {
        super(List.of("read_avro"), List.of(".avro"));
    }

    @Override
    public Optional<Usage> usage() {
        return Optional.of(
                Usage.of("The rows of Avro files.", "read_avro('data/orders.avro')", "VARCHAR", "VARCHAR[]"));
    }

    @Override
    Detector configure(Arguments options, QueryContext context) {
        AvroFormat format = AvroFormat.of(Optional.empty());
        return (files, samples) -> {
            try (Reservation memory = context.memory().reservation("the schema of an Avro file")) {
                return new FileSchema(
                        files.get(0)
                                .inspect(
                                        Optional.of(StreamCodec.NONE),
                                        context,
                                        file -> AvroFormat.columns(file, memory)),
                        fields -> new FileFormat.Rows(format, fields, Optional.empty()));
            }
        };
    }
}
