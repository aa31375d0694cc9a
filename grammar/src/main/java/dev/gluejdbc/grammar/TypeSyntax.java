package dev.gluejdbc.grammar;

import java.util.List;

/**
 * A type as written.
 *
 * @param name its words, one space apart: {@code timestamp with time zone}
 * @param modifiers the numbers in parentheses
 */
public record TypeSyntax(String name, List<Integer> modifiers, Position position) {}
