package dev.gluejdbc.optimizer.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the cheapest tree for each connected part of a graph by dynamic programming over its connected subgraphs. Parts
 * that have too many of those, and the cross products between parts, are joined greedily.
 */
final class JoinSearch {
    /** Enough for a star of 12 tables or a clique of 9, in some milliseconds. */
    private static final int MAX_PRICED_PAIRS = 12_000;

    /** Most pairs of subgraphs overlap, which is quick to see. */
    private static final int MAX_TRIED_PAIRS = 2_000_000;

    private final JoinGraph graph;
    private int priced;
    private int tried;

    private JoinSearch(JoinGraph graph) {
        this.graph = graph;
    }

    static JoinTree best(JoinGraph graph) {
        JoinSearch search = new JoinSearch(graph);
        List<JoinTree> trees = new ArrayList<>();
        for (List<JoinTree> part : connectedParts(graph.leaves())) {
            search.exhaustive(part).ifPresentOrElse(trees::add, () -> trees.addAll(part));
        }
        return search.greedy(trees);
    }

    private static List<List<JoinTree>> connectedParts(List<JoinTree> leaves) {
        List<List<JoinTree>> parts = new ArrayList<>();
        List<JoinTree> rest = new ArrayList<>(leaves);
        while (!rest.isEmpty()) {
            List<JoinTree> part = new ArrayList<>(List.of(rest.remove(0)));
            for (int index = 0; index < part.size(); index++) {
                JoinTree reached = part.get(index);
                part.addAll(rest.stream().filter(reached::isNextTo).toList());
                rest.removeIf(reached::isNextTo);
            }
            parts.add(part);
        }
        return parts;
    }

    /** Empty if the search is too large, or if the part cannot be joined without a cross product. */
    private Optional<JoinTree> exhaustive(List<JoinTree> leaves) {
        List<List<JoinTree>> bySize = new ArrayList<>(List.of(List.of(), leaves));
        for (int size = 2; size <= leaves.size(); size++) {
            Map<Long, JoinTree> cheapest = new LinkedHashMap<>();
            for (int smaller = 1; smaller <= size / 2; smaller++) {
                for (JoinTree first : bySize.get(size - smaller)) {
                    if (priced > MAX_PRICED_PAIRS || tried > MAX_TRIED_PAIRS) {
                        return Optional.empty();
                    }
                    extend(first, bySize.get(smaller), cheapest);
                }
            }
            bySize.add(List.copyOf(cheapest.values()));
        }
        return bySize.get(leaves.size()).stream().findFirst();
    }

    private void extend(JoinTree first, List<JoinTree> partners, Map<Long, JoinTree> cheapest) {
        tried += partners.size();
        for (JoinTree second : partners) {
            if ((first.relations() & second.relations()) == 0 && first.isNextTo(second)) {
                priced++;
                graph.join(first, second)
                        .ifPresent(tree -> cheapest.merge(
                                tree.relations(), tree, (known, found) -> found.cost() < known.cost() ? found : known));
            }
        }
    }

    /** Again and again makes the join with the fewest rows, of neighbours if there are any. */
    private JoinTree greedy(List<JoinTree> trees) {
        while (trees.size() > 1) {
            JoinTree next = smallestJoin(trees, true)
                    .or(() -> smallestJoin(trees, false))
                    .orElseThrow();
            trees.removeIf(tree -> (tree.relations() & next.relations()) != 0);
            trees.add(0, next);
        }
        return trees.get(0);
    }

    private Optional<JoinTree> smallestJoin(List<JoinTree> trees, boolean onlyNeighbours) {
        List<JoinTree> joins = new ArrayList<>();
        for (int first = 0; first < trees.size(); first++) {
            for (int second = first + 1; second < trees.size(); second++) {
                if (!onlyNeighbours || trees.get(first).isNextTo(trees.get(second))) {
                    graph.join(trees.get(first), trees.get(second)).ifPresent(joins::add);
                }
            }
        }
        return joins.stream().min(Comparator.comparingDouble(JoinTree::rows).thenComparingDouble(JoinTree::cost));
    }
}
