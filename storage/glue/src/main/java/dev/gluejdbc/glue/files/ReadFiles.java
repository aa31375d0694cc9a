package dev.gluejdbc.glue.files;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.formats.codec.StreamCodec;
import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.glue.scan.FileColumn;
import dev.gluejdbc.glue.scan.Samples;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.TableFunction;
import dev.gluejdbc.type.SimpleType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What the functions that read rows from files share. A format adds its options, and finds the columns. */
abstract class ReadFiles implements TableFunction {
    private final List<String> names;
    private final List<String> extensions;

    /** The extensions, with their dots, pick the files of a directory and claim {@code FROM 'file'}. */
    ReadFiles(List<String> names, List<String> extensions) {
        this.names = names;
        this.extensions = extensions;
    }

    /** Takes the format's own options. It reads no file. */
    abstract Detector configure(Arguments options, QueryContext context);

    @Override
    public final List<String> names() {
        return names;
    }

    @Override
    public final boolean readsFile(String path) {
        boolean compressed = StreamCodec.ofName(path) != StreamCodec.NONE;
        String plain = compressed ? path.substring(0, path.lastIndexOf('.')) : path;
        return extensions.stream().anyMatch(plain::endsWith);
    }

    @Override
    public final Scannable bind(List<Literal> arguments, Map<String, Literal> given, QueryContext context) {
        FilePaths paths = FilePaths.of(names.get(0), arguments);
        Arguments options = new Arguments(names.get(0), given);
        Detector detector = configure(options, context);
        PathPartitions.Options partitioning = PathPartitions.Options.of(options);
        Optional<String> filename = filenameColumn(options);
        boolean unionByName = options.flag("union_by_name").orElse(false);
        options.finish();

        // Shared, so that a query which names the same files twice fetches them once.
        Samples samples = StatementMemo.get(context, List.of(Samples.class, arguments), Samples::new);
        List<ListedFile> files = paths.required(name -> readsFile(name.toLowerCase(Locale.ROOT)), samples, context);
        FileColumns columns = unionByName
                ? FileColumns.union(detector.detectEach(files, samples))
                : FileColumns.shared(detector.detect(files, samples), files.size());
        detector.addedFields().forEach(columns::add);
        filename.ifPresent(name -> columns.add(name, FileColumn.FILENAME));
        return new FileSet(paths.description(), files, columns, partitioning, samples);
    }

    static Optional<StreamCodec> compression(Arguments options) {
        return options.text("compression")
                .filter(name -> !name.equalsIgnoreCase("auto") && !name.equalsIgnoreCase("auto_detect"))
                .map(name -> StreamCodec.recorded(name).orElse(StreamCodec.NONE));
    }

    /** The option is a flag, or the column's name. */
    private static Optional<String> filenameColumn(Arguments options) {
        String option = FileColumn.FILENAME.columnName();
        return options.literal(option)
                .flatMap(value -> value.type() == SimpleType.VARCHAR
                        ? options.text(option)
                        : options.flag(option).filter(wanted -> wanted).map(wanted -> option));
    }
}
