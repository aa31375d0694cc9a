package dev.gluejdbc.glue.aws;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.sso.SsoClient;
import software.amazon.awssdk.services.sso.model.RoleCredentials;
import software.amazon.awssdk.services.ssooidc.SsoOidcClient;
import software.amazon.awssdk.services.ssooidc.SsoOidcTokenProvider;

/**
 * A role of IAM Identity Center. {@code aws sso login} leaves a token in the CLI's cache, which is read for each session
 * and renewed there if it can be.
 *
 * @param login what the token is filed under: the name of the sso-session, or in an older profile the start URL
 */
record SingleSignOn(String profile, String login, String account, String role, Endpoint portal) implements KeySource {
    /** The token is used at once, and an older profile's cannot be renewed, so it serves almost to its end. */
    private static final Duration MARGIN = Duration.ofSeconds(30);

    @Override
    public AwsCredentials fetch(Sessions sessions) {
        AwsClients clients = sessions.clients();
        try (SsoOidcClient oidc =
                        clients.blocking(SsoOidcClient.builder(), portal).build();
                SsoOidcTokenProvider tokens = SsoOidcTokenProvider.builder()
                        .ssoOidcClient(oidc)
                        .sessionName(login)
                        .staleTime(MARGIN)
                        .prefetchTime(MARGIN)
                        .build();
                SsoClient sso = clients.blocking(SsoClient.builder(), portal).build()) {
            String token = tokens.resolveToken().token();
            RoleCredentials session = Optional.ofNullable(sso.getRoleCredentials(request -> request.accessToken(token)
                                    .accountId(account)
                                    .roleName(role))
                            .roleCredentials())
                    .orElseThrow(() -> SdkClientException.create("The reply holds no credentials."));
            return AwsSessionCredentials.builder()
                    .accessKeyId(session.accessKeyId())
                    .secretAccessKey(session.secretAccessKey())
                    .sessionToken(session.sessionToken())
                    .expirationTime(Instant.ofEpochMilli(session.expiration()))
                    .build();
        } catch (RuntimeException failure) {
            // The SDK meets a damaged cache with exceptions of many kinds.
            throw new AwsFailure(failure)
                    .explainSignIn(
                            this,
                            portal,
                            "If the SSO login is missing or has expired, run: aws sso login --profile " + profile);
        }
    }

    @Override
    public Object identity() {
        return List.of(profile, login, account, role, portal.identity());
    }

    @Override
    public String toString() {
        return "the SSO role %s of account %s".formatted(role, account);
    }
}
