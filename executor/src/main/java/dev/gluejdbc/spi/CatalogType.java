package dev.gluejdbc.spi;

import dev.gluejdbc.runtime.QueryContext;
import java.util.Map;

/** A kind of catalog that can be attached to a connection. */
public interface CatalogType {
    /** The option that is present if opening the catalog must not create it. */
    String READ_ONLY = "read_only";

    String name();

    /**
     * Opens a catalog and proves that it can be reached.
     *
     * @param alias what the connection calls it
     * @param path which one: an account, a folder
     * @param options keyed in lower case
     */
    Catalog attach(String alias, String path, Map<String, String> options, QueryContext context);
}
