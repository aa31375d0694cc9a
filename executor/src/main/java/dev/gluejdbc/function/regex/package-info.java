/**
 * Regular expressions. RE2/J parses a pattern and compiles it to a program, which is then run here, over UTF-8 bytes and
 * in linear time: by an automaton that is built as it goes where the answer is yes or no, and by a backtracker that never
 * tries anything twice where positions are wanted. Both first look for a literal that every match holds. What would take
 * the backtracker too much memory goes to RE2/J's own, slower matcher.
 */
package dev.gluejdbc.function.regex;
