package dev.gluejdbc.glue.aws;

import java.util.List;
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

    /** STS takes each once, and failed attempts can lock the device. */
    record MfaCode(String serial, String digits) {
        @Override
        public String toString() {
            return "a code of " + serial;
        }
    }

    /** A code is no part of the identity of a role that needs none. */
    AssumedRole {
        mfaCode = terms.mfaSerial().isPresent() ? mfaCode : Optional.empty();
    }

    @Override
    public AwsCredentials fetch(Sessions sessions) {
        Optional<MfaCode> code = terms.mfaSerial().map(this::codeOf);
        AwsCredentials callerKeys = sessions.lease(caller).keys();
        code.ifPresent(fresh -> spend(fresh, sessions));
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
            if (failure.isExpiry() || failure.isUnreachable()) {
                // STS has not judged the code.
                code.ifPresent(sessions.spentCodes()::remove);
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

    private MfaCode codeOf(String serial) {
        return new MfaCode(
                serial,
                mfaCode.orElseThrow(() -> KeySource.refusal(
                        "Role %s needs a code from the MFA device %s. Give it as the property mfa_code."
                                .formatted(terms.arn(), serial))));
    }

    private void spend(MfaCode code, Sessions sessions) {
        if (!sessions.spentCodes().add(code)) {
            throw KeySource.refusal(
                    "Role %s needs a new session, and its MFA code has been used or refused. Connect with a new mfa_code, or SET mfa_code."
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
    public Object identity() {
        return List.of(caller.identity(), terms, mfaCode, sts.identity());
    }

    @Override
    public String toString() {
        return "role " + terms.arn();
    }
}
