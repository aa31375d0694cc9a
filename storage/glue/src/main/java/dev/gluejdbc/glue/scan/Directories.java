package dev.gluejdbc.glue.scan;

/** A table's directories, one for each partition; a table without partitions has one, with no values. */
public interface Directories {
    PartitionValues values();

    Layout layout();

    /** Refuses a partition that cannot be read, so it is asked only for those that a query keeps. */
    Directory directory(int partition);
}
