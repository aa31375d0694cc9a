package dev.gluejdbc.session;

import dev.gluejdbc.catalog.NameResolver;
import dev.gluejdbc.catalog.SchemaName;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.runtime.Setting;
import java.util.List;

/** A change that writes no rows. USE, SET and RESET are made here. */
record SessionChange(String explain, Runnable change) implements Action.Changing {
    static SessionChange use(List<String> name, StatementScope scope) {
        return searchPath(List.of(scope.names().schemaOrCatalog(name)), scope);
    }

    static SessionChange set(String name, ExpressionSyntax value, StatementScope scope) {
        boolean confidential = scope.session().extensions().setting(name).confidential();
        return set(name, confidential ? scope.confidentialText(name, value) : scope.constantText(name, value), scope);
    }

    private static SessionChange set(String name, String text, StatementScope scope) {
        if (PathSettings.includes(name)) {
            return text.isBlank()
                    ? reset(name, scope)
                    : searchPath(
                            PathSettings.parse(text).stream()
                                    .map(scope.names()::schemaOrCatalog)
                                    .toList(),
                            scope);
        }
        Setting<?> setting = scope.session().extensions().setting(name);
        return new SessionChange("Set " + setting.name(), () -> scope.session().set(name, text));
    }

    static SessionChange reset(String name, StatementScope scope) {
        if (PathSettings.includes(name)) {
            NameResolver names = scope.names();
            return searchPath(
                    List.of(names.defaultSchemaOf(names.currentSchema().catalog())), scope);
        }
        return set(name, scope.session().extensions().setting(name).defaultText(), scope);
    }

    @Override
    public long apply() {
        change.run();
        return 0;
    }

    private static SessionChange searchPath(List<SchemaName> path, StatementScope scope) {
        return new SessionChange("Use " + path.get(0), () -> scope.session().setSearchPath(path));
    }
}
