package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * One way to get keys. A source is a value, and those of equal {@link #identity} share a session. Its text describes it
 * and holds no secret.
 */
interface KeySource {
    /** May wait for a server or a program. It fails with a {@link QueryException}. */
    AwsCredentials fetch(Sessions sessions);

    /** All that decides which keys it gives, and nothing of how their server is reached. */
    default Object identity() {
        return this;
    }

    /** As {@link #fetch}. A source that can give the keys of several principals tells them apart here. */
    default Lease open(Sessions sessions) {
        return Lease.of(fetch(sessions), identity(), sessions.now());
    }

    static QueryException refusal(String message) {
        return new QueryException(SqlState.INVALID_CREDENTIALS, message);
    }

    /** Keys that were written down, or none at all, as public buckets allow. */
    record Given(AwsCredentials keys) implements KeySource {
        static Given of(String id, String secret, Optional<String> token) {
            return new Given(
                    token.isPresent()
                            ? AwsSessionCredentials.create(id, secret, token.get())
                            : AwsBasicCredentials.create(id, secret));
        }

        @Override
        public AwsCredentials fetch(Sessions sessions) {
            return keys;
        }

        @Override
        public String toString() {
            return "an access key";
        }
    }

    /** The first that yields keys. One that has done so before is never passed over, since its failure may pass. */
    record FirstOf(List<KeySource> sources) implements KeySource {
        @Override
        public AwsCredentials fetch(Sessions sessions) {
            return open(sessions).keys();
        }

        @Override
        public Lease open(Sessions sessions) {
            List<String> reasons = new ArrayList<>();
            boolean isFallback = false;
            for (KeySource source : sources) {
                boolean proven = sessions.isProven(source);
                try {
                    Lease lease = sessions.lease(source);
                    sessions.markProven(source);
                    return isFallback ? lease.asFallback(sessions.now()) : lease;
                } catch (QueryException failure) {
                    if (proven) {
                        throw failure;
                    }
                    isFallback |= !(source instanceof Missing);
                    reasons.add(failure.getMessage());
                }
            }
            throw refusal(String.join(" ", reasons));
        }

        @Override
        public Object identity() {
            return sources.stream().map(KeySource::identity).toList();
        }

        @Override
        public String toString() {
            return "the first of " + sources;
        }
    }

    /** A place that was asked for and has nothing. */
    record Missing(String reason) implements KeySource {
        @Override
        public AwsCredentials fetch(Sessions sessions) {
            throw refusal(reason);
        }

        @Override
        public String toString() {
            return "nothing";
        }
    }

    /** The role of an ECS task or an EKS pod. */
    record Container(String address) implements KeySource {
        @Override
        public AwsCredentials fetch(Sessions sessions) {
            try (ContainerCredentialsProvider container =
                    ContainerCredentialsProvider.builder().build()) {
                return container.resolveCredentials();
            } catch (SdkException failure) {
                throw refusal(
                        "Cannot sign in: the container's credentials endpoint gave no credentials. Check the variables"
                                + " that start with AWS_CONTAINER_.");
            }
        }

        @Override
        public String toString() {
            return "the container's role";
        }
    }

    /** The role of an EC2 instance. It is the last place to look, so its failure speaks for all. */
    record Instance() implements KeySource {
        @Override
        public AwsCredentials fetch(Sessions sessions) {
            try (InstanceProfileCredentialsProvider instance = InstanceProfileCredentialsProvider.create()) {
                return instance.resolveCredentials();
            } catch (SdkException failure) {
                throw new QueryException(
                        SqlState.INVALID_CREDENTIALS,
                        "No AWS credentials were found, and this machine has no instance role. Give the property"
                                + " profile, or access_key_id and secret_access_key; or set AWS_PROFILE, or"
                                + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
                        failure);
            }
        }

        @Override
        public String toString() {
            return "the instance's role";
        }
    }
}
