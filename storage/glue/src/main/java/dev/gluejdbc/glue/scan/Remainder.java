package dev.gluejdbc.glue.scan;

import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A piece that is read again, without the rows that it gave before. */
final class Remainder implements Source<Batch> {
    private final Source<Batch> all;
    private final List<Type> types;
    private long toSkip;

    Remainder(Source<Batch> all, List<Type> types, long given) {
        this.all = all;
        this.types = types;
        this.toSkip = given;
    }

    @Override
    public Poll<Batch> poll() {
        Poll<Batch> answer = all.poll();
        if (toSkip == 0 || !(answer instanceof Poll.Ready<Batch> ready)) {
            return answer;
        }
        Batch batch = ready.item();
        int skipped = (int) Math.min(toSkip, batch.size());
        toSkip -= skipped;
        return skipped == batch.size() ? Poll.again() : Poll.ready(tail(batch, skipped));
    }

    private Batch tail(Batch batch, int first) {
        int[] rows = IntStream.range(first, batch.size()).toArray();
        Vector[] columns = new Vector[batch.width()];
        Arrays.setAll(
                columns, column -> new Gatherer(types.get(column)).gather(batch.column(column), rows, rows.length));
        return new Batch(rows.length, columns);
    }

    @Override
    public void close() {
        all.close();
    }
}
