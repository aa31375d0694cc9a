package dev.gluejdbc.glue.write;

import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Upload;
import dev.gluejdbc.vector.Batch;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one statement adds to one directory. They make one file, unless that would be more than its writer can
 * keep track of, as with a Parquet file of thousands of columns.
 */
public final class FileSeries {
    private final Outputs outputs;
    private final OutputFormat format;
    private final Location directory;
    private final String name;
    private final boolean heldBack;
    private Upload upload;
    private @Nullable OutputFile file;
    private int number;

    /**
     * Checks the name, and sends nothing yet.
     *
     * @param heldBack whether a file may show only once all of the statement's files have been encoded
     */
    public FileSeries(Outputs outputs, OutputFormat format, Location directory, String name, boolean heldBack) {
        this.outputs = outputs;
        this.format = format;
        this.directory = directory;
        this.name = name;
        this.heldBack = heldBack;
        this.upload = outputs.uploads().create(directory.child(name + format.extension()));
    }

    public void write(Batch batch) {
        if (file != null && file.isFull()) {
            finish();
            // An underscore sorts after the first file's dot, so a scan meets the rows in order.
            upload = outputs.uploads()
                    .create(directory.child(
                            String.format(Locale.ROOT, "%s_%05d%s", name, ++number, format.extension())));
        }
        if (file == null) {
            file = outputs.open(format, upload);
        }
        file.write(batch);
    }

    public void finish() {
        OutputFile ended = Objects.requireNonNull(file);
        file = null;
        if (heldBack) {
            ended.finishLast();
        } else {
            ended.finish();
        }
    }
}
