package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of each branch in turn, under new columns. */
public record UnionAll(List<Column> output, List<Branch> branches) implements Plan {
    /** The columns of {@code plan} that feed the output, of the same types and in the same order. */
    public record Branch(Plan plan, List<Column> columns) {}

    @Override
    public List<Plan> inputs() {
        return branches.stream().map(Branch::plan).toList();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        List<Branch> rebuilt = IntStream.range(0, inputs.size())
                .mapToObj(index -> new Branch(inputs.get(index), branches.get(index).columns))
                .toList();
        return new UnionAll(output, rebuilt);
    }
}
