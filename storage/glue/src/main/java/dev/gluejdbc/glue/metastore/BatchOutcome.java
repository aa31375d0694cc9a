package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.glue.aws.AwsFailure;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.glue.model.ErrorDetail;
import software.amazon.awssdk.services.glue.model.PartitionError;
import software.amazon.awssdk.services.glue.model.PartitionInput;

/**
 * What became of a batch of new partitions.
 *
 * @param left those that Glue failed to add
 * @param allNew whether none was there already
 */
record BatchOutcome(List<PartitionInput> left, boolean allNew) {
    /** If nothing is known to have been added, this fails as the first item did. */
    static BatchOutcome of(List<PartitionInput> batch, List<PartitionError> errors) {
        List<PartitionError> failures = errors.stream()
                .filter(error ->
                        !"AlreadyExistsException".equals(detailOf(error).errorCode()))
                .toList();
        Set<List<String>> failed =
                failures.stream().map(PartitionError::partitionValues).collect(Collectors.toSet());
        List<PartitionInput> left = batch.stream()
                .filter(partition -> failed.contains(partition.values()))
                .toList();
        // An error need not say which item it is about.
        if (left.size() == batch.size() || left.size() < failed.size()) {
            ErrorDetail first = detailOf(failures.get(0));
            throw AwsFailure.ofItem(first.errorCode(), first.errorMessage());
        }
        return new BatchOutcome(left, failures.size() == errors.size());
    }

    private static ErrorDetail detailOf(PartitionError error) {
        return Objects.requireNonNullElseGet(
                error.errorDetail(),
                () -> ErrorDetail.builder()
                        .errorCode("InternalServiceException")
                        .build());
    }
}
