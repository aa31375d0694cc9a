package dev.gluejdbc.jdbc.value;

/** What the console asks {@code getObject} for to have a value as a cast to JSON writes it. */
public record JsonText(String text) {}
