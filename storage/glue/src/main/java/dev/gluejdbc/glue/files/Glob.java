package dev.gluejdbc.glue.files;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.listing.Listings;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A path whose parts may hold {@code *}, {@code ?} and {@code [...]}, or be {@code **} for any number of directories.
 *
 * <p>Listings start with the text before a part's first wildcard. It goes down a level at a time while a part further
 * down can rule directories out, as in <code>year=*&#47;month=01</code>, and then lists all below at once.
 */
final class Glob {
    private static final int REQUESTS_AT_ONCE = 32;

    /** With more, a request for each is slower than listing all that lies below them. */
    private static final int MAX_DIRECTORIES = 1000;

    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
    private static final Pattern CLASS_MEMBER = Pattern.compile("(?s)(.)(?:-(.))?");

    private static final Pattern MATCHES_ALL = Pattern.compile("([^*?\\[=]*=)?\\*+");

    private final ObjectStore store;
    private final Listings listings;
    private final QueryContext context;

    Glob(ObjectStore store, Listings listings, QueryContext context) {
        this.store = store;
        this.listings = listings;
        this.context = context;
    }

    /**
     * The files that a path stands for, in the order of their paths: the matches of a pattern, else the file of that very
     * name, else the wanted files below the directory of that name.
     */
    List<StoredFile> expand(Location path, Predicate<String> inDirectory) {
        Location fixed = path;
        while (WILDCARD.matcher(fixed.path()).find()) {
            fixed = fixed.parent().orElseThrow();
        }
        List<StoredFile> files = fixed.equals(path)
                ? List.of()
                : matches(List.of(fixed), List.of(path.relativeTo(fixed).split("/", -1)));
        if (files.isEmpty() && !path.path().isEmpty()) {
            files = context.await(store.find(path)).stream().toList();
        }
        return files.isEmpty() && fixed.equals(path)
                ? listBelow(List.of(path), List.of("**")).stream()
                        .filter(file -> inDirectory.test(file.location().name())
                                && !isHidden(file.location().relativeTo(path)))
                        .toList()
                : files;
    }

    /** Writers keep unfinished files and logs under such names, though a partition's key may start so too. */
    private static boolean isHidden(String path) {
        return Stream.of(path.split("/", -1))
                .anyMatch(part -> part.startsWith(".") || (part.startsWith("_") && !part.contains("=")));
    }

    private List<StoredFile> matches(List<Location> directories, List<String> parts) {
        String part = parts.get(0);
        List<String> rest = parts.subList(1, parts.size());
        if (!rest.isEmpty() && !part.isEmpty() && !WILDCARD.matcher(part).find()) {
            return matches(
                    directories.stream().map(directory -> directory.child(part)).toList(), rest);
        }
        boolean narrowsLater = parts.stream()
                .limit(parts.size() - 1L)
                .takeWhile(later -> !later.equals("**"))
                .skip(1)
                .anyMatch(MATCHES_ALL.asMatchPredicate().negate());
        Optional<List<Location>> below = narrowsLater ? subdirectories(directories, part) : Optional.empty();
        return below.map(found -> matches(found, rest)).orElseGet(() -> listBelow(directories, parts));
    }

    /** Those that match the part. Empty if they are too many. */
    private Optional<List<Location>> subdirectories(List<Location> directories, String part) {
        Pattern names = compile(List.of(part));
        List<Location> found = new ArrayList<>();
        for (List<Location> some : inGroups(directories)) {
            for (Optional<List<Location>> level : context.await(Futures.all(some.stream()
                    .map(directory -> listings.subdirectories(store, directory, startOf(part)))
                    .toList()))) {
                level.orElse(List.of()).stream()
                        .filter(directory -> names.matcher(directory.name()).matches())
                        .forEach(found::add);
                if (level.isEmpty() || found.size() > MAX_DIRECTORIES) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(found);
    }

    private List<StoredFile> listBelow(List<Location> directories, List<String> parts) {
        Pattern paths = compile(parts);
        String start = startOf(parts.get(0));
        int depth = parts.contains("**") ? ObjectStore.ANY_DEPTH : parts.size();
        List<StoredFile> files = new ArrayList<>();
        Reservation memory = context.memory().reservation("the listing of " + String.join("/", parts));
        for (List<Location> some : inGroups(directories)) {
            Map<Location, Optional<String>> tokens = new LinkedHashMap<>();
            some.forEach(directory -> tokens.put(directory, Optional.empty()));
            while (!tokens.isEmpty()) {
                List<Location> open = List.copyOf(tokens.keySet());
                Iterator<Page> pages = context.await(Futures.all(tokens.entrySet().stream()
                                .map(next -> listings.page(store, next.getKey(), start, depth, next.getValue()))
                                .toList()))
                        .iterator();
                for (Location directory : open) {
                    Page page = pages.next();
                    page.files().stream()
                            .filter(file -> paths.matcher(file.location().relativeTo(directory))
                                    .matches())
                            .forEach(files::add);
                    tokens.put(directory, page.next());
                }
                tokens.values().removeIf(Optional::isEmpty);
                memory.resize((long) files.size() * StoredFile.HEAP_BYTES);
            }
        }
        files.sort(Comparator.comparing(file -> file.location().path()));
        return files;
    }

    private static List<List<Location>> inGroups(List<Location> directories) {
        return IntStream.iterate(0, first -> first < directories.size(), first -> first + REQUESTS_AT_ONCE)
                .mapToObj(first -> directories.subList(first, Math.min(directories.size(), first + REQUESTS_AT_ONCE)))
                .toList();
    }

    private static String startOf(String part) {
        return WILDCARD.split(part, 2)[0];
    }

    private static Pattern compile(List<String> parts) {
        List<StringBuilder> stretches = new ArrayList<>(List.of(new StringBuilder()));
        for (int index = 0; index < parts.size(); index++) {
            boolean last = index == parts.size() - 1;
            if (parts.get(index).equals("**")) {
                stretches.add(new StringBuilder(last ? "[^/]*" : ""));
            } else {
                stretches
                        .get(stretches.size() - 1)
                        .append(regexOf(parts.get(index)))
                        .append(last ? "" : "/");
            }
        }
        try {
            return Pattern.compile(joined(stretches, "(?:.*?/)??"), Pattern.DOTALL);
        } catch (PatternSyntaxException invalid) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "'%s' is not a valid pattern of files.".formatted(String.join("/", parts)),
                    invalid);
        }
    }

    /**
     * Each stretch but the last stays at the first place where it fits, which leaves the most room for the others. Trying
     * its later places too would take a time that is exponential in the number of gaps.
     *
     * @param gap a reluctant pattern
     */
    private static String joined(List<StringBuilder> stretches, String gap) {
        StringBuilder regex = new StringBuilder(stretches.get(0));
        for (int index = 1; index < stretches.size(); index++) {
            String next = gap + stretches.get(index);
            regex.append(index == stretches.size() - 1 ? next : "(?>" + next + ")");
        }
        return regex.toString();
    }

    private static String regexOf(String part) {
        List<StringBuilder> stretches = new ArrayList<>(List.of(new StringBuilder()));
        int index = 0;
        while (index < part.length()) {
            StringBuilder regex = stretches.get(stretches.size() - 1);
            int character = part.codePointAt(index);
            int close = character == '[' ? part.indexOf(']', index + 2) : -1;
            if (close >= 0) {
                boolean negated = part.charAt(index + 1) == '!';
                regex.append(negated ? "[^/" : "[")
                        .append(classOf(part.substring(index + (negated ? 2 : 1), close)))
                        .append(']');
            } else if (character == '*') {
                stretches.add(new StringBuilder());
            } else {
                regex.append(character == '?' ? "[^/]" : Pattern.quote(Character.toString(character)));
            }
            index = close >= 0 ? close + 1 : index + Character.charCount(character);
        }
        return joined(stretches, "[^/]*?");
    }

    /** The inside of brackets, in which a hyphen between two characters makes a range and all else stands for itself. */
    private static String classOf(String members) {
        return CLASS_MEMBER
                .matcher(members)
                .results()
                .map(member -> Pattern.quote(member.group(1))
                        + (member.group(2) == null ? "" : "-" + Pattern.quote(member.group(2))))
                .collect(Collectors.joining());
    }
}
