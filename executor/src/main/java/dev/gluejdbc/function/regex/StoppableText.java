package dev.gluejdbc.function.regex;

import dev.gluejdbc.error.Checkpoint;

/** Lets a library's search be cancelled, through the one call that it makes to us. */
record StoppableText(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
        Checkpoint.pass();
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
