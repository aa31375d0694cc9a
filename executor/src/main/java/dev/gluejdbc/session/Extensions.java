package dev.gluejdbc.session;

import dev.gluejdbc.binder.Binder;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.function.table.RangeFunction;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.CatalogType;
import dev.gluejdbc.spi.Extension;
import dev.gluejdbc.spi.TableFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The engine's own settings and table functions, with those of every {@link Extension} and its catalog types. */
public record Extensions(
        List<Setting<?>> settings, List<TableFunction> tableFunctions, List<CatalogType> catalogTypes) {
    /** Not the context class loader, which a tool sets to the driver's only while it connects. */
    private static final Extensions INSTALLED =
            of(ServiceLoader.load(Extension.class, Extension.class.getClassLoader()));

    public static Extensions installed() {
        return INSTALLED;
    }

    static Extensions of(Iterable<Extension> extensions) {
        List<Setting<?>> settings = new ArrayList<>(
                List.of(Settings.THREADS, MemoryLimit.SETTING, Settings.TIME_ZONE, Binder.DEFAULT_NULL_ORDER));
        List<TableFunction> tableFunctions =
                new ArrayList<>(List.of(RangeFunction.RANGE, RangeFunction.GENERATE_SERIES));
        List<CatalogType> catalogTypes = new ArrayList<>();
        for (Extension extension : extensions) {
            settings.addAll(extension.settings());
            tableFunctions.addAll(extension.tableFunctions());
            catalogTypes.addAll(extension.catalogTypes());
        }
        return new Extensions(List.copyOf(settings), List.copyOf(tableFunctions), List.copyOf(catalogTypes));
    }

    Optional<Setting<?>> findSetting(String name) {
        return settings.stream()
                .filter(setting -> setting.name().equalsIgnoreCase(name))
                .findFirst();
    }

    Setting<?> setting(String name) {
        return findSetting(name)
                .orElseThrow(() -> unknown(
                        SqlState.UNDEFINED_OBJECT,
                        "setting",
                        name,
                        settings.stream().map(Setting::name)));
    }

    TableFunction tableFunction(String name) {
        return tableFunctions.stream()
                .filter(function -> function.names().contains(name))
                .findFirst()
                .orElseThrow(() -> unknown(
                        SqlState.UNDEFINED_FUNCTION,
                        "table function",
                        name,
                        tableFunctions.stream().flatMap(function -> function.names().stream())));
    }

    CatalogType catalogType(String name) {
        return catalogTypes.stream()
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> unknown(
                        SqlState.UNDEFINED_OBJECT,
                        "type of catalog",
                        name,
                        catalogTypes.stream().map(CatalogType::name)));
    }

    private static QueryException unknown(SqlState state, String kind, String name, Stream<String> known) {
        return new QueryException(
                state, "There is no %s \"%s\".%s".formatted(kind, name, Suggestions.didYouMean(name, known.toList())));
    }
}
