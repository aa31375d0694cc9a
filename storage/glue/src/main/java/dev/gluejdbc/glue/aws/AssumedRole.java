package dev.gluejdbc.glue.aws;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.StsClient;

/** A role that the keys of another source assume. That source may be a role too. */
record AssumedRole(KeySource caller, Terms terms, Optional<String> mfaCode, Endpoint sts) implements KeySource {
    static final String SESSION_NAME = "glue-jdbc";

    /** What properties, a secret or a profile say about a role. */
    record Terms(
            String arn,
            String sessionName,
            Optional<Integer> seconds,
            Optional<String> externalId,
            Optional<String> mfaSerial) {
        @Override
        public String toString() {
            return arn;
        }
    }

    /** A code is no part of the identity of a role that needs none. */
    AssumedRole {
        mfaCode = terms.mfaSerial().isPresent() ? mfaCode : Optional.empty();
    }

    @Override
    public AwsCredentials fetch(Sessions sessions) {
        terms.mfaSerial().ifPresent(serial -> requireFreshCode(serial, sessions));
        AwsCredentials callerKeys = sessions.lease(caller).keys();
        try (StsClient client = sessions.clients()
                .blocking(StsClient.builder(), sts)
                .credentialsProvider(StaticCredentialsProvider.create(callerKeys))
                .build()) {
            return keysOf(client.assumeRole(request -> request.roleArn(terms.arn())
                            .roleSessionName(terms.sessionName())
                            .durationSeconds(terms.seconds().orElse(null))
                            .externalId(terms.externalId().orElse(null))
                            .serialNumber(terms.mfaSerial().orElse(null))
                            .tokenCode(mfaCode.orElse(null)))
                    .credentials());
        } catch (SdkException thrown) {
            AwsFailure failure = new AwsFailure(thrown);
            if (failure.isExpiry()) {
                sessions.forget(callerKeys);
            }
            throw failure.explainSignIn(
                    this,
                    sts,
                    mfaCode.isPresent()
                            ? "Check mfa_code, which works only once, and the role's trust policy."
                            : "Check the credentials of the caller (%s), the role's trust policy and its external id."
                                    .formatted(caller));
        }
    }

    /** STS takes a code once, and failed attempts can lock the device. */
    private void requireFreshCode(String serial, Sessions sessions) {
        if (mfaCode.isEmpty()) {
            throw KeySource.refusal("Role %s needs a code from the MFA device %s. Give it as the property mfa_code."
                    .formatted(terms.arn(), serial));
        }
        if (sessions.hasOpened(this)) {
            throw KeySource.refusal(
                    "The session of role %s has ended, and its MFA code is used up. Connect with a new mfa_code, or SET mfa_code."
                            .formatted(terms.arn()));
        }
    }

    static AwsCredentials keysOf(software.amazon.awssdk.services.sts.model.@Nullable Credentials session) {
        if (session == null) {
            throw SdkClientException.create("The reply holds no credentials.");
        }
        return AwsSessionCredentials.builder()
                .accessKeyId(session.accessKeyId())
                .secretAccessKey(session.secretAccessKey())
                .sessionToken(session.sessionToken())
                .expirationTime(session.expiration())
                .build();
    }

    @Override
    public String toString() {
        return "role " + terms.arn();
    }
}
