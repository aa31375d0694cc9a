package dev.gluejdbc.session;

import dev.gluejdbc.catalog.Attachment;
import dev.gluejdbc.catalog.Catalogs;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.StatementSyntax.Attach;
import dev.gluejdbc.grammar.StatementSyntax.CreateSecret;
import dev.gluejdbc.grammar.StatementSyntax.Detach;
import dev.gluejdbc.grammar.StatementSyntax.DropSecret;
import dev.gluejdbc.grammar.StatementSyntax.OnConflict;
import dev.gluejdbc.runtime.ExternalAccess;
import dev.gluejdbc.runtime.Secrets;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.CatalogType;
import dev.gluejdbc.spi.SecretType;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** CREATE SECRET, DROP SECRET, ATTACH and DETACH. */
record AccessActions(StatementScope scope) {
    private static final Setting<Boolean> READ_ONLY = Setting.flag("READ_ONLY", "Refuses every change.", false);

    SessionChange createSecret(CreateSecret syntax) {
        requireExternalAccess("create a secret");
        Map<String, String> options = new LinkedHashMap<>();
        syntax.options().forEach((key, value) -> options.put(key, scope.confidentialText(key, value)));
        String type = takeType(options, "CREATE SECRET", "S3");
        SecretType kind = scope.session().extensions().secretType(type);
        String name = syntax.name().orElse("__default_" + type);
        return new SessionChange(
                "Create secret " + name,
                () -> Excuses.run(
                        syntax.onConflict() == OnConflict.IGNORE,
                        SqlState.DUPLICATE_OBJECT,
                        () -> secrets()
                                .add(
                                        kind.create(name, type, options, scope.context()),
                                        syntax.onConflict() == OnConflict.REPLACE)));
    }

    /** Without the secret, other credentials would sign in its place. */
    SessionChange dropSecret(DropSecret syntax) {
        requireExternalAccess("drop secret " + syntax.name());
        return new SessionChange(
                "Drop secret " + syntax.name(),
                () -> Excuses.run(
                        syntax.ifExists(),
                        SqlState.UNDEFINED_OBJECT,
                        () -> secrets().remove(syntax.name())));
    }

    SessionChange attach(Attach syntax) {
        requireExternalAccess("attach catalog " + syntax.alias());
        Map<String, String> options = scope.optionTexts(syntax.options());
        CatalogType type = scope.session().extensions().catalogType(takeType(options, "ATTACH", "GLUE"));
        boolean readOnly = READ_ONLY.parser().apply(Objects.requireNonNullElse(options.remove("read_only"), "false"));
        if (readOnly || scope.session().isReadOnly()) {
            options.put(CatalogType.READ_ONLY, "true");
        }
        String alias = syntax.alias();
        Catalogs catalogs = scope.session().catalogs();
        return new SessionChange("Attach " + alias, () -> {
            if (syntax.onConflict() != OnConflict.IGNORE
                    || catalogs.findName(alias).isEmpty()) {
                Catalog catalog = type.attach(alias, syntax.path(), options, scope.context());
                catalogs.attach(
                        new Attachment(alias, type.name(), Optional.of(syntax.path()), readOnly, catalog),
                        syntax.onConflict() == OnConflict.REPLACE);
            }
        });
    }

    SessionChange detach(Detach syntax) {
        return new SessionChange(
                "Detach " + syntax.alias(),
                () -> Excuses.run(
                        syntax.ifExists(),
                        SqlState.UNDEFINED_CATALOG,
                        () -> scope.session().detach(syntax.alias())));
    }

    private Secrets secrets() {
        return scope.context().connection().secrets();
    }

    private void requireExternalAccess(String action) {
        ExternalAccess.require(action, scope.context().settings());
    }

    private static String takeType(Map<String, String> options, String statement, String example) {
        String type = options.remove("type");
        if (type == null) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "%s needs a type, as in (TYPE %s).".formatted(statement, example));
        }
        return type.toLowerCase(Locale.ROOT);
    }
}
