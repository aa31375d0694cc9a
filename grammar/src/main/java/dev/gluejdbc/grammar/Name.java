package dev.gluejdbc.grammar;

import java.util.List;

/** A name of one or more parts, without quotes and in the case in which it was written. */
public record Name(List<String> parts, Position position) {
    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** All parts but the last. */
    public List<String> qualifier() {
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
