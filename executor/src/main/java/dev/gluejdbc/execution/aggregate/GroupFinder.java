package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Dictionary;
import dev.gluejdbc.vector.DictionaryVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the group of each row of a batch. Where all keys come as small dictionaries, it remembers the group of each
 * combination of entries, and hashes a combination only the first time. Keys with the same ids, as the columns of one joined table have, count as one.
 */
final class GroupFinder {
    private static final int MAX_COMBINATIONS = 1 << 15;

    private final Groups groups;
    private final int[] positions;
    private final ColumnPicker picker;
    private final @Nullable Dictionary[] dictionaries;
    /** For each key, the first one with the same ids. Only those make up a combination. */
    private final int[] leaders;

    private final int[] combinations = new int[Batch.MAX_ROWS];
    private final int[] newRows = new int[Batch.MAX_ROWS];
    private final int[] newGroups = new int[Batch.MAX_ROWS];
    /** By combination, the group plus one; zero if it has not been seen. */
    private int[] remembered = {};

    GroupFinder(Groups groups, List<Column> keys, List<Column> layout) {
        this.groups = groups;
        positions = Layouts.positions(keys, layout);
        picker = new ColumnPicker(keys, layout);
        dictionaries = new Dictionary[positions.length];
        leaders = new int[positions.length];
    }

    void find(Batch batch, int[] found) {
        int count = batch.size();
        if (!adoptDictionaries(batch)) {
            groups.findOrAdd(picker.pick(batch), count, found);
            return;
        }
        Arrays.fill(combinations, 0, count, 0);
        for (int index = 0; index < positions.length; index++) {
            if (leaders[index] != index) {
                continue;
            }
            DictionaryVector key = key(batch, index);
            int[] ids = key.ids();
            int radix = key.dictionary().size();
            for (int row = 0; row < count; row++) {
                combinations[row] = combinations[row] * radix + ids[row];
            }
        }
        if (!recall(count, found)) {
            learn(batch);
            recall(count, found);
        }
    }

    private boolean adoptDictionaries(Batch batch) {
        double product = 1;
        for (int position : positions) {
            if (!(batch.column(position) instanceof DictionaryVector key)) {
                return false;
            }
            product *= key.dictionary().size();
        }
        int[] found = new int[positions.length];
        long total = 1;
        for (int index = 0; index < positions.length; index++) {
            // Few entries often agree by chance, and each change of leaders forgets the groups.
            found[index] = product <= MAX_COMBINATIONS ? index : leaderOf(batch, index);
            total *= found[index] == index ? key(batch, index).dictionary().size() : 1;
            if (total > MAX_COMBINATIONS) {
                return false;
            }
        }
        boolean changed = !Arrays.equals(found, leaders);
        for (int index = 0; index < positions.length; index++) {
            Dictionary dictionary = key(batch, index).dictionary();
            changed |= dictionary != dictionaries[index];
            dictionaries[index] = dictionary;
            leaders[index] = found[index];
        }
        if (changed) {
            remembered = new int[(int) total];
        }
        return true;
    }

    private int leaderOf(Batch batch, int index) {
        int[] ids = key(batch, index).ids();
        int leader = 0;
        while (leader < index && !Arrays.equals(key(batch, leader).ids(), 0, batch.size(), ids, 0, batch.size())) {
            leader++;
        }
        return leader;
    }

    private DictionaryVector key(Batch batch, int index) {
        return (DictionaryVector) batch.column(positions[index]);
    }

    /** False if some row's combination is new. */
    private boolean recall(int count, int[] found) {
        int signs = 0;
        for (int row = 0; row < count; row++) {
            found[row] = remembered[combinations[row]] - 1;
            signs |= found[row];
        }
        return signs >= 0;
    }

    private void learn(Batch batch) {
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (remembered[combinations[row]] == 0) {
                // Any value but zero, so that later rows of the same combination are not listed too.
                remembered[combinations[row]] = -1;
                newRows[count++] = row;
            }
        }
        groups.findOrAdd(picker.pick(batch, newRows, count), count, newGroups);
        for (int index = 0; index < count; index++) {
            remembered[combinations[newRows[index]]] = newGroups[index] + 1;
        }
    }
}
