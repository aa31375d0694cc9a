package dev.gluejdbc.spi;

import dev.gluejdbc.runtime.Setting;
import java.util.List;

/** Adds storage to the engine. Found by {@link java.util.ServiceLoader}. */
public interface Extension {
    List<CatalogType> catalogTypes();

    List<TableFunction> tableFunctions();

    List<Setting<?>> settings();
}
