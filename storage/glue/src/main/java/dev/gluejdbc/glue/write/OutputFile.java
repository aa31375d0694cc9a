package dev.gluejdbc.glue.write;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.glue.store.Upload;
import dev.gluejdbc.glue.write.OutputFormat.Encoder;
import dev.gluejdbc.glue.write.OutputFormat.Step;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One file. The statement's thread collects its rows into runs, the workers encode those, and the bytes go out in parts. */
public final class OutputFile {
    private static final int FIRST_PART_BYTES = 8 << 20;

    /** S3 allows 10,000 parts, which this stretches to a terabyte. */
    private static final int PARTS_PER_DOUBLING = 1500;

    /** With the footer's bytes, which are made from it, this fits the smallest heap that we run in. */
    private static final long MAX_FOOTER_BYTES = 24 << 20;

    private final OutputFormat format;
    private final Upload upload;
    private final Outputs outputs;
    private final Encoder encoder;

    /** What the latest step has written. */
    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();

    private final ByteArrayOutputStream part = new ByteArrayOutputStream();
    private final Reservation partMemory;
    private CompletableFuture<?> lastStep = CompletableFuture.completedFuture(null);
    private List<Batch> run = new ArrayList<>();
    private int runRows;
    private long runBytes;
    private int partsSent;
    private long footerBytes;
    private boolean heldBack;

    OutputFile(OutputFormat format, Upload upload, Outputs outputs) {
        this.format = format;
        this.upload = upload;
        this.outputs = outputs;
        this.partMemory = outputs.reservation(upload.location());
        try {
            this.encoder = format.opener().open(encoded);
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    /** Copies the batch's first columns. */
    public void write(Batch batch) {
        Vector[] columns = new Vector[format.fields().size()];
        long bytes = 0;
        for (int column = 0; column < columns.length; column++) {
            Type type = format.fields().get(column).type();
            FlatVector copy = FlatVector.of(type);
            copy.reset(batch.size());
            copy.copyRange(new Gatherer(type).flatten(batch.column(column), batch.size()), 0, 0, batch.size());
            bytes += copy.retainedBytes();
            columns[column] = copy;
        }
        runBytes += outputs.reserve(bytes);
        run.add(new Batch(batch.size(), columns));
        runRows += batch.size();
        if (runRows >= format.runRows() || runBytes >= outputs.maxRunBytes(format)) {
            submit(false);
        }
    }

    /** Whether further rows had better go into another file. */
    boolean isFull() {
        return footerBytes >= MAX_FOOTER_BYTES;
    }

    /** Starts to make the file visible; {@link Outputs#awaitAll} waits for that. */
    public void finish() {
        submit(true);
    }

    /** As {@link #finish}, but the file shows only once all of the statement's files have been encoded. */
    public void finishLast() {
        heldBack = true;
        finish();
    }

    private void submit(boolean last) {
        List<Batch> rows = run;
        footerBytes += format.footerBytesPerRun();
        Executor workers = outputs.workers();
        CompletableFuture<byte[]> bytes = CompletableFuture.supplyAsync(() -> encoder.encode(rows), workers)
                .thenCombineAsync(lastStep, (step, previous) -> perform(step, last), workers);
        lastStep = bytes.thenApply(done -> true);
        long held = runBytes;
        run = new ArrayList<>();
        runRows = 0;
        runBytes = 0;
        outputs.expect(bytes, held, result -> send(result, last));
    }

    private byte[] perform(Step step, boolean last) {
        try {
            step.run();
            if (last) {
                outputs.noteTruncated(encoder.finish());
            }
        } catch (IOException failure) {
            throw explain(failure);
        }
        byte[] bytes = encoded.toByteArray();
        encoded.reset();
        return bytes;
    }

    /** A full part waits for the next bytes, so that the last one is never empty. */
    private void send(byte[] bytes, boolean last) {
        for (int done = 0; done < bytes.length; ) {
            if (room() == 0) {
                outputs.uploads().send(part.toByteArray(), upload::append);
                part.reset();
                partsSent++;
            }
            int taken = Math.min(room(), bytes.length - done);
            part.write(bytes, done, taken);
            done += taken;
        }
        partMemory.resize(last ? 0 : part.size() + footerBytes);
        if (last && heldBack) {
            outputs.uploads().holdBack(part.toByteArray(), upload);
        } else if (last) {
            outputs.uploads().finish(part.toByteArray(), upload);
        }
    }

    private int room() {
        return (FIRST_PART_BYTES << (partsSent / PARTS_PER_DOUBLING)) - part.size();
    }

    private QueryException explain(IOException failure) {
        return LocalStore.explain("write " + upload.location(), failure);
    }
}
