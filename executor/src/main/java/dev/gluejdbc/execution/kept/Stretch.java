package dev.gluejdbc.execution.kept;

import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.spill.SpillFile;

/** Consecutive kept rows. */
sealed interface Stretch {
    int rows();

    /** What the rows take in memory, or would. */
    long bytes();

    record InMemory(Chunk chunk) implements Stretch {
        @Override
        public int rows() {
            return chunk.size();
        }

        @Override
        public long bytes() {
            return chunk.retainedBytes();
        }
    }

    record OnDisk(SpillFile file, SpillFile.Block block, int part, int rows, long bytes) implements Stretch {
        /** What knowing of one costs. */
        static final int HEAP_BYTES = 72;
    }
}
