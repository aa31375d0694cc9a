package dev.gluejdbc.bench;

import java.io.Serializable;
import java.util.List;

/**
 * A query to time.
 *
 * @param prelude statements that run before it, untimed
 */
record Trial(String name, List<String> prelude, String sql, Answer expected) implements Serializable {}
