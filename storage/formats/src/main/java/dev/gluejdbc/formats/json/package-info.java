/**
 * JSON files: those of Hive's two SerDes, and those of {@code read_json}.
 *
 * <pre>plain bytes -> JsonInput -> Jackson's tokens -> JsonRecords -> ValueReaders -> vectors</pre>
 *
 * <p>One parser serves them all. They differ in their {@code JsonRules}: which key is whose, how text becomes a value,
 * and what is forgiven. The wanted columns are compiled into a tree of readers that are bound to their vectors, and
 * Jackson skips all else without decoding it. {@code PlainMembers} spares Jackson the simple members that a line starts with.
 */
package dev.gluejdbc.formats.json;
