package dev.gluejdbc.it;

import dev.gluejdbc.it.FakeAws.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * The services that hand out keys: STS, single sign-on, the console's sign-in, and a container's
 * metadata. The sessions of role {@code r} have the keys {@code r-1}, {@code r-2} and so on.
 */
final class FakeIssuers {
    /** The one that a web identity, a sign-on, a renewal and a container must show. */
    static final String TOKEN = "hush-good";

    final Set<String> deniedRoles = ConcurrentHashMap.newKeySet();

    /** How many of the next requests for a role fail with HTTP 500. */
    final AtomicInteger outage = new AtomicInteger();

    private final Map<String, Integer> sessions = new ConcurrentHashMap<>();
    private final Map<String, String> tokens = new ConcurrentHashMap<>();

    /** Empty for a key that is not temporary. */
    String tokenOf(String key) {
        return tokens.getOrDefault(key, "");
    }

    /** Fills a new session's key, secret, token and end into the template. */
    String issue(String role, String template) {
        String key = role + "-" + sessions.merge(role, 1, Integer::sum);
        tokens.put(key, "hush-token-" + key);
        Instant end = Instant.now().plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
        return template.formatted(key, "hush-" + key, tokenOf(key), end, end.toEpochMilli());
    }

    /** As a {@code credential_process} prints it, and a container serves it. */
    String issueAsJson(String role) {
        return issue(role, """
                {"Version": 1, "AccessKeyId": "%1$s", "SecretAccessKey": "%2$s", "SessionToken": "%3$s",
                 "Token": "%3$s", "Expiration": "%4$s"}""");
    }

    Reply answer(AwsCall call) {
        return switch (call.operation()) {
            case "AssumeRole" -> assume(call);
            case "AssumeRoleWithWebIdentity" ->
                call.parameter("WebIdentityToken").equals(TOKEN)
                        ? assume(call)
                        : FakeAws.refusal(call, "InvalidIdentityToken", "Got " + call.parameter("WebIdentityToken"));
            case "GET /federation/credentials" ->
                grant(
                        call.header("x-amz-sso_bearer_token").equals(TOKEN),
                        () -> issue(call.parameter("role_name"), """
                        {'roleCredentials': {'accessKeyId': '%1$s', 'secretAccessKey': '%2$s', 'sessionToken': '%3$s',
                         'expiration': %5$d}}"""));
            case "POST /token" ->
                grant(call.body().contains(TOKEN), () -> "{'accessToken': '%s', 'expiresIn': 3600}".formatted(TOKEN));
            case "POST /v1/token" ->
                grant(call.body().contains(TOKEN) && !call.header("DPoP").isEmpty(), () -> issue("console", """
                        {'accessToken': {'accessKeyId': '%1$s', 'secretAccessKey': '%2$s', 'sessionToken': '%3$s'},
                         'tokenType': 'aws_sigv4', 'expiresIn': 900, 'refreshToken': 'hush-next'}"""));
            case "GET /container" -> grant(call.header("Authorization").equals(TOKEN), () -> issueAsJson("container"));
            default -> Reply.of(404, "");
        };
    }

    private static Reply grant(boolean allowed, Supplier<String> body) {
        return allowed ? Reply.of(200, body.get()) : Reply.of(401, "{'__type': 'UnauthorizedException'}");
    }

    private Reply assume(AwsCall call) {
        String role = call.parameter("RoleArn").replaceFirst(".*/", "");
        if (outage.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            return Reply.of(500, "");
        }
        if (deniedRoles.contains(role)) {
            return FakeAws.refusal(call, "AccessDenied", call.key() + " is not authorized to perform sts:AssumeRole");
        }
        String credentials = issue(role, """
                <Credentials><AccessKeyId>%1$s</AccessKeyId><SecretAccessKey>%2$s</SecretAccessKey>
                <SessionToken>%3$s</SessionToken><Expiration>%4$s</Expiration></Credentials>""");
        return Reply.of(
                200,
                "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(call.operation(), credentials));
    }
}
