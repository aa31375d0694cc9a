package dev.gluejdbc.memory;

import dev.gluejdbc.error.Checkpoint;
import org.jspecify.annotations.Nullable;

/** A thread through which an expression finds its {@link WorkingMemory}, and on which checkpoints work. */
public final class TaskThread extends Checkpoint.WatchedThread {
    @Nullable
    WorkingMemory memory;

    public TaskThread(Runnable task, String name, long stackBytes) {
        super(task, name, stackBytes);
    }
}
