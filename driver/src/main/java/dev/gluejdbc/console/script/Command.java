package dev.gluejdbc.console.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The console's own commands, under DuckDB's names and psql's. */
public enum Command {
    CATALOGS("", "List the attached catalogs.", ".databases", "\\l"),
    SCHEMAS("", "List the schemas, which in Glue are databases.", "\\dn"),
    TABLES("[SCHEMA]", "List the tables and views.", "\\dt"),
    DESCRIBE("[TABLE]", "List a table's columns.", "\\d"),
    SCHEMA("TABLE", "Show the statement that creates a table."),
    MODE("[FORMAT]", "Use box, table, line, csv, json, jsonl or markdown.", ".format"),
    EXPANDED("", "Switch to the line format, or back.", "\\x"),
    MAXROWS("[NUMBER]", "Stop a typed query after so many rows; 0 for all."),
    TIMER("[on|off]", "Tell each statement's time, files and bytes.", "\\timing"),
    READ("FILE", "Run a script.", "\\i"),
    HELP("", "Show this list.", "\\?", "help"),
    QUIT("", "Leave.", ".exit", "\\q", "quit", "exit");

    private final String argument;
    private final String description;
    private final String aliases;

    Command(String argument, String description, String... aliases) {
        this.argument = argument;
        this.description = description;
        this.aliases = String.join(" ", aliases);
    }

    public static Optional<Command> named(String name) {
        return Stream.of(values())
                .filter(command -> command.names().contains(name.toLowerCase(Locale.ROOT)))
                .findAny();
    }

    public List<String> names() {
        List<String> names = new ArrayList<>(List.of(toString()));
        if (!aliases.isEmpty()) {
            names.addAll(List.of(aliases.split(" ")));
        }
        return names;
    }

    public String description() {
        return description;
    }

    public String usage() {
        return (this + " " + argument).strip();
    }

    public boolean accepts(String given) {
        return given.isEmpty() ? argument.isEmpty() || argument.startsWith("[") : !argument.isEmpty();
    }

    public String help() {
        String psqlName =
                names().stream().filter(name -> name.startsWith("\\")).findAny().orElse("");
        return "%-18s %-8s %s".formatted(usage(), psqlName, description);
    }

    @Override
    public String toString() {
        return "." + name().toLowerCase(Locale.ROOT);
    }
}
