package dev.gluejdbc.memory;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of one task hold. It is found through the thread, because expressions are compiled deep within scans,
 * casts and lambdas that know no statement. A thread refers to it only {@linkplain #during during} that task's work.
 */
public final class WorkingMemory {
    /** Garbage of this size is left to the half of the heap that is outside the budget. */
    private static final long UNCOUNTED_GARBAGE_BYTES = 4 << 20;

    /** What one expression may take on a thread that works for no task, such as one that prunes partitions. */
    private static final long MAX_UNOWNED_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private static final int BYTES_PER_CHARACTER = 8;
    private static final int BYTES_PER_OBJECT = 96;

    private final LongConsumer reserve;
    private long bytes;

    /** Stands for the time since the last {@link #clear}. */
    private Object period = new Object();

    /** @param reserve sets the total of a reservation, or refuses by throwing */
    public WorkingMemory(LongConsumer reserve) {
        this.reserve = reserve;
    }

    /** Counts here what the work takes. */
    public <T extends @Nullable Object> T during(Supplier<T> work) {
        if (!(Thread.currentThread() instanceof TaskThread thread)) {
            return work.get();
        }
        WorkingMemory outer = thread.memory;
        thread.memory = this;
        try {
            return work.get();
        } finally {
            thread.memory = outer;
        }
    }

    /** Does work whose expressions are of no use afterwards. */
    public static <T> T briefly(Supplier<T> work) {
        WorkingMemory current = current();
        if (current == null) {
            return work.get();
        }
        long before = current.bytes;
        try {
            return work.get();
        } finally {
            current.add(before - current.bytes);
        }
    }

    /** Forgets all expressions. Those that are still in use count again when they are next computed. */
    public void clear() {
        period = new Object();
        add(-bytes);
    }

    /** Fails unless there is room for something that is about to be made, and will soon be garbage. */
    public static void requireRoom(long bytes) {
        if (bytes > UNCOUNTED_GARBAGE_BYTES) {
            keep(bytes);
            keep(-bytes);
        }
    }

    /** The same for a text that is being built, and will be copied to a string and then to bytes. */
    public static void requireRoomForText(long characters) {
        requireRoom(characters * BYTES_PER_CHARACTER);
    }

    /** The same for a list of small objects. */
    public static void requireRoomForObjects(long count) {
        requireRoom(count * BYTES_PER_OBJECT);
    }

    /** Counts something that lasts as long as the task. */
    public static void keep(long bytes) {
        WorkingMemory current = current();
        if (current != null) {
            current.add(bytes);
        } else {
            checkUnowned(bytes / 2);
        }
    }

    private static @Nullable WorkingMemory current() {
        return Thread.currentThread() instanceof TaskThread thread ? thread.memory : null;
    }

    private static void checkUnowned(long bytes) {
        if (bytes > MAX_UNOWNED_BYTES) {
            throw new QueryException(
                    SqlState.OUT_OF_MEMORY, "Out of memory: a value is too large for the Java heap. Raise -Xmx.");
        }
    }

    private void add(long more) {
        reserve.accept(Math.max(0, bytes + more));
        bytes += more;
    }

    /** The buffers of one compiled expression. They are reused for each batch, and never shrink. */
    public static final class Share implements MemoryAccount {
        private long bytes;
        private @Nullable Object countedIn;

        /** To be called before each use. */
        public void count() {
            WorkingMemory current = current();
            if (current != null && !current.period.equals(countedIn)) {
                current.add(bytes);
                countedIn = current.period;
            }
        }

        @Override
        public void grow(long more) {
            count();
            WorkingMemory current = current();
            if (current != null) {
                current.add(more);
            } else {
                checkUnowned(bytes + more);
            }
            bytes += more;
        }

        @Override
        public void shrink(long less) {
            grow(-less);
        }
    }
}
