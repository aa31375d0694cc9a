/**
 * SQL types and single values.
 *
 * <p>A single value outside a vector is <em>boxed</em> in the class of its type's {@link dev.gluejdbc.type.Form}, with
 * {@code null} for NULL. Boxes serve literals, statistics and rare functions, never a hot loop.
 */
package dev.gluejdbc.type;
