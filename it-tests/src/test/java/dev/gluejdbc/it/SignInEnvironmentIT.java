package dev.gluejdbc.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECPoint;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ways to sign in that need a home folder or variables, and so a JVM of their own. */
class SignInEnvironmentIT extends OnFakeAws {
    private final Instant later = Instant.now().plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
    private final Instant earlier = later.minus(Duration.ofHours(2));

    @Test
    void theLoginsOfTheCliAreUsedAndRenewed() throws Exception {
        write(
                "config",
                Stream.of("fresh", "renewable", "ended", "revoked", "damaged")
                                .map("""
                [profile %1$s]
                sso_session = %1$s
                sso_account_id = 123456789012
                sso_role_name = %1$s
                [sso-session %1$s]
                sso_region = eu-west-1
                sso_start_url = https://portal.example/start
                """::formatted)
                                .collect(joining()) + """
                [profile older]
                sso_start_url = https://portal.example/start
                sso_region = eu-west-1
                sso_account_id = 123456789012
                sso_role_name = older
                [profile console]
                login_session = ada
                [profile absent]
                login_session = bob
                """);
        signOn("fresh", FakeIssuers.TOKEN, later, "");
        signOn("https://portal.example/start", FakeIssuers.TOKEN, later, "");
        signOn("ended", FakeIssuers.TOKEN, earlier, "");
        signOn("revoked", "hush-revoked", later, "");
        Path renewable = signOn("renewable", "hush-old", earlier, """
                , "startUrl": "https://portal.example/start", "region": "eu-west-1"
                , "refreshToken": "%s", "clientId": "cli", "clientSecret": "hush", "registrationExpiresAt": "%s"
                """.formatted(FakeIssuers.TOKEN, later));
        signOn("damaged", "hush", later, ", hush");
        logIn("ada");

        List<String> lines = visit(
                visitor(aws),
                Stream.of("fresh", "older", "renewable", "console", "ended", "revoked", "damaged", "absent")
                        .map(profile -> url("profile=" + profile))
                        .toArray(String[]::new));
        assertThat(lines.subList(0, 4)).containsExactly("fresh-1", "older-1", "renewable-1", "console-1");
        assertThat(lines.get(4)).startsWith("28000").endsWith("aws sso login --profile ended");
        assertThat(lines.get(5)).startsWith("28000").endsWith("aws sso login --profile revoked");
        assertThat(lines.get(6)).startsWith("28000").endsWith("aws sso login --profile damaged");
        assertThat(lines.get(7)).startsWith("28000").endsWith("aws login --profile absent");
        assertThat(renewable).content().doesNotContain("hush-old");
    }

    @Test
    void theEnvironmentIsReadInTheOrderOfTheCli() throws Exception {
        write("config", """
                [profile role]
                role_arn = %srole
                credential_source = EcsContainer
                [profile keys]
                """.formatted(ROLE) + keysOf("ada") + "[profile plain]\n");
        Path token = write("token", FakeIssuers.TOKEN);
        Program visitor = visitor(aws)
                .withVariable("AWS_PROFILE", "role")
                .withVariable("AWS_DEFAULT_REGION", FakeAws.REGION)
                .withVariable("AWS_ROLE_ARN", ROLE + "pod")
                .withVariable("AWS_WEB_IDENTITY_TOKEN_FILE", token.toString())
                .withVariable("AWS_CONTAINER_CREDENTIALS_FULL_URI", aws.endpoint() + "/container")
                .withVariable("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", token.toString());
        String url = "jdbc:glue:";

        assertThat(visit(
                        visitor,
                        url,
                        "-Daws.profile=keys",
                        url,
                        "-Daws.roleArn=",
                        url,
                        "-Daws.profile=plain",
                        url,
                        "-Daws.profile=role",
                        "-Daws.accessKeyId=env",
                        "-Daws.secretAccessKey=hush-env",
                        url))
                .containsExactly("role-1", "pod-1", "ada", "container-2", "env");
    }

    /** Every test runs with the instance's metadata turned off, so this is all that is tested of it. */
    @Test
    void anInstanceGivesNoRoleAndNoRegionWhereThatIsTurnedOff() throws Exception {
        List<String> lines = visit(
                visitor(aws),
                "jdbc:glue:",
                url(""),
                url("CredentialsProvider=InstanceProfile"),
                url("user=ada;password=hush-ada"));

        assertThat(lines.get(0)).startsWith("08001 No AWS region is set");
        assertThat(lines.get(1)).startsWith("28000 No AWS credentials were found");
        assertThat(lines.get(2)).startsWith("28000");
        assertThat(lines.get(3)).isEqualTo("ada");
    }

    /** What {@code aws login} leaves behind, with keys that have ended. */
    private void logIn(String session) throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair pair = generator.generateKeyPair();
        ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
        // RFC 5915's form, which the JDK cannot write.
        byte[] key = HexFormat.of()
                .parseHex("30770201010420%064xa00a06082a8648ce3d030107a14403420004%064x%064x"
                        .formatted(((ECPrivateKey) pair.getPrivate()).getS(), point.getAffineX(), point.getAffineY()));
        write(".aws/login/cache/" + AwsCall.digest("SHA-256", session) + ".json", """
                {"accessToken": {"accessKeyId": "old", "secretAccessKey": "hush", "sessionToken": "hush",
                                 "accountId": "123456789012", "expiresAt": "%1$s"},
                 "tokenType": "aws_sigv4", "clientId": "cli", "refreshToken": "%2$s",
                 "dpopKey": "-----BEGIN %3$s-----\\n%4$s\\n-----END %3$s-----\\n"}
                """.formatted(
                        earlier,
                        FakeIssuers.TOKEN,
                        "EC PRIVATE KEY",
                        Base64.getEncoder().encodeToString(key)));
    }
}
