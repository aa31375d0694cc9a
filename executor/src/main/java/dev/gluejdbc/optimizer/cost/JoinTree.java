package dev.gluejdbc.optimizer.cost;

import java.util.List;

/**
 * One way to join a set of a region's relations.
 *
 * @param neighbours the relations that share a term or a join with one of the set
 * @param inputs none for a single relation, otherwise the left and the right
 */
record JoinTree(long relations, long neighbours, double rows, double cost, List<JoinTree> inputs) {
    boolean isNextTo(JoinTree other) {
        return (neighbours & other.relations) != 0;
    }
}
