package dev.gluejdbc.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The queries of a resource, in which a comment of one word names the statement below it. */
record NamedQueries(Map<String, String> texts) {
    private static final Pattern QUERY = Pattern.compile("^-- (\\w+)$(.*?);$", Pattern.MULTILINE | Pattern.DOTALL);

    static NamedQueries read(String resource) {
        Map<String, String> texts = new LinkedHashMap<>();
        QUERY.matcher(resource(resource))
                .results()
                .forEach(query -> texts.put(query.group(1), query.group(2).strip()));
        return new NamedQueries(texts);
    }

    static String resource(String name) {
        try (InputStream in = NamedQueries.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    List<String> names() {
        return List.copyOf(texts.keySet());
    }

    String text(String name) {
        String text = texts.get(name);
        if (text == null) {
            throw new IllegalArgumentException("There is no query %s. Choose from %s.".formatted(name, names()));
        }
        return text;
    }
}
