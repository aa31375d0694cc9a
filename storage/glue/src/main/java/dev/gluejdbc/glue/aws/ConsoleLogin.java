package dev.gluejdbc.glue.aws;

import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.services.signin.SigninClient;
import software.amazon.awssdk.services.signin.auth.LoginCredentialsProvider;

/** The session that {@code aws login} leaves in the CLI's cache. */
record ConsoleLogin(String profile, String session, Endpoint endpoint) implements KeySource {
    @Override
    public AwsCredentials fetch(Sessions sessions) {
        try (SigninClient client = sessions.clients()
                        .blocking(SigninClient.builder(), endpoint)
                        .build();
                LoginCredentialsProvider login = LoginCredentialsProvider.builder()
                        .signinClient(client)
                        .loginSession(session)
                        .build()) {
            return login.resolveCredentials();
        } catch (RuntimeException failure) {
            // The SDK meets a damaged cache with exceptions of many kinds.
            throw new AwsFailure(failure)
                    .explainSignIn(
                            this,
                            endpoint,
                            "If the login is missing or has expired, run: aws login --profile " + profile);
        }
    }

    @Override
    public Object identity() {
        return List.of(profile, session, endpoint.identity());
    }

    @Override
    public String toString() {
        return "the console login of profile " + profile;
    }
}
