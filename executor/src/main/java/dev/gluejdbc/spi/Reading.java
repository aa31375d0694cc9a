package dev.gluejdbc.spi;

/** How much of a scan is wanted, and in which direction. */
public enum Reading {
    /** The splits in order, until a limit or a hint makes the rest needless. */
    FORWARDS,
    /** Every split, in order. A read that will cost too much can then be refused at once. */
    ALL,
    /** As {@link #FORWARDS}, from the last split to the first. The rows of each keep their order. */
    BACKWARDS
}
