package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.StsClient;

/** A role that an OpenID Connect token assumes, as on Kubernetes. The token's file is read for each session. */
record WebIdentity(AssumedRole.Terms terms, String tokenFile, Endpoint sts) implements KeySource {
    @Override
    public AwsCredentials fetch(Sessions sessions) {
        String token = token();
        try (StsClient client =
                sessions.clients().blocking(StsClient.builder(), sts).build()) {
            return AssumedRole.keysOf(client.assumeRoleWithWebIdentity(request -> request.roleArn(terms.arn())
                            .roleSessionName(terms.sessionName())
                            .durationSeconds(terms.seconds().orElse(null))
                            .webIdentityToken(token))
                    .credentials());
        } catch (SdkException failure) {
            throw new AwsFailure(failure)
                    .explainSignIn(
                            this, sts, "Check the token in %s and the role's trust policy.".formatted(tokenFile));
        }
    }

    private String token() {
        try {
            return Files.readString(Path.of(tokenFile)).strip();
        } catch (IOException | InvalidPathException failure) {
            throw new QueryException(
                    SqlState.INVALID_CREDENTIALS,
                    "Cannot sign in with %s: the token file %s cannot be read.".formatted(this, tokenFile),
                    failure);
        }
    }

    @Override
    public Object identity() {
        return List.of(terms, tokenFile, sts.identity());
    }

    @Override
    public String toString() {
        return "role " + terms.arn() + " by web identity";
    }
}
