/**
 * The catalogs of one connection. {@link dev.gluejdbc.catalog.Catalogs} knows which are attached, a {@link
 * dev.gluejdbc.catalog.NameResolver} finds what a partial name means, an {@link dev.gluejdbc.catalog.Inventory} lists what they hold, and {@link dev.gluejdbc.catalog.MemoryCatalog}
 * holds {@code memory} and {@code temp}.
 */
package dev.gluejdbc.catalog;
