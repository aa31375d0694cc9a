package dev.gluejdbc.bench;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The last score of every target. Measuring them all takes hours, so each is kept in a file as soon as it is known. */
final class Scoreboard {
    private static final String LINE = "| %s | %s | %s | %s | %s | %s | %s | %s |%n";

    /** @param circumstances when and how it was measured */
    record Entry(Score score, String circumstances) implements Serializable {}

    private final Path folder;
    private final Map<Target, Entry> entries = new EnumMap<>(Target.class);

    Scoreboard(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        for (Target target : Target.values()) {
            if (Files.exists(file(target))) {
                entries.put(target, Stored.read(file(target), Entry.class));
            }
        }
    }

    /** Shows the entry in this run only. */
    void show(Target target, Entry entry) {
        entries.put(target, entry);
    }

    void keep(Target target, Entry entry) throws IOException {
        show(target, entry);
        Stored.write(file(target), entry);
    }

    private Path file(Target target) {
        return folder.resolve(target.toString());
    }

    Optional<Score> score(Target target) {
        return Optional.ofNullable(entries.get(target)).map(Entry::score);
    }

    String table() {
        return LINE.formatted("Row", "Work", "Peer", "Ratio", "Worst query", "Target", "Met", "Measured")
                + "|---|---|---|---:|---|---|---|---|\n"
                + Stream.of(Target.values()).map(this::line).collect(Collectors.joining());
    }

    private String line(Target target) {
        String row = "`" + target + "`";
        Entry entry = entries.get(target);
        if (entry == null) {
            return LINE.formatted(row, target.work, target.peer, "-", "-", target.limits(), "-", "not yet");
        }
        Score score = entry.score();
        String worst = score.worstQuery().isEmpty()
                ? "-"
                : "%s (%s)".formatted(Report.figure(score.worstRatio(), 2), score.worstQuery());
        String verdict = target.isMetBy(score) ? "yes" : "no";
        return LINE.formatted(
                row,
                target.work,
                target.peer,
                score.failed() ? "failed" : Report.figure(score.ratio(), 2),
                worst,
                target.limits(),
                verdict,
                entry.circumstances());
    }
}
