package dev.gluejdbc.glue.scan;

import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import java.util.Iterator;
import java.util.function.Supplier;

/** One source after another, each opened when it is reached. */
final class Concatenation<T> implements Source<T> {
    private final Iterator<Supplier<Source<T>>> rest;
    private Source<T> current = Poll::finished;

    Concatenation(Iterator<Supplier<Source<T>>> sources) {
        this.rest = sources;
    }

    @Override
    public Poll<T> poll() {
        Poll<T> answer = current.poll();
        if (answer instanceof Poll.Finished && rest.hasNext()) {
            close();
            current = rest.next().get();
            return Poll.again();
        }
        return answer;
    }

    @Override
    public void close() {
        Source<T> finished = current;
        current = Poll::finished;
        finished.close();
    }
}
