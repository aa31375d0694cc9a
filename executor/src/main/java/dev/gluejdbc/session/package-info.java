/**
 * One connection's state, and the statements that use and change it.
 *
 * <pre>
 * text -> Command -> Action -> Result
 *    parse       bind      run
 * </pre>
 *
 * <p>Binding changes nothing and reads no table, so EXPLAIN and a prepared statement's metadata stop there. Each kind
 * of statement is an {@code Action}; {@code Actions} lists them.
 */
package dev.gluejdbc.session;
