package dev.gluejdbc.glue.aws;

import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a connection's requests travel, to whichever service. Connections that agree on it share their clients.
 *
 * @param profile whose {@code ca_bundle} and endpoints apply
 * @param silence for how long a server may say nothing; by default that depends on the service
 */
public record Network(
        HttpProxy.Choice proxy,
        Optional<String> authorities,
        Optional<String> profile,
        int retries,
        Optional<Duration> silence,
        Optional<String> application) {
    private static final Setting<String> AUTHORITIES = Setting.text(
            "ca_cert_file",
            "A PEM file of certificate authorities to trust besides the JVM's; by default AWS_CA_BUNDLE or the"
                    + " profile's ca_bundle.",
            "");
    private static final Setting<Integer> RETRIES = Setting.integer(
            "retries",
            "How often a request is repeated after a passing failure. An endpoint that cannot be reached gets two"
                    + " repeats at most.",
            9,
            0,
            1000);
    private static final Setting<Integer> TIMEOUT = Setting.integer(
            "network_timeout_millis",
            "For how long a server may be silent. 0 is 3 seconds to connect, 10 for S3 and signing in, and 60 for"
                    + " Glue.",
            0,
            0,
            Integer.MAX_VALUE);
    private static final Setting<String> APPLICATION = Setting.text(
            "application_name",
            "Added to the User-Agent of each request, where CloudTrail and S3's access logs show it.",
            "");

    public static final List<Setting<?>> SETTINGS = List.of(
            HttpProxy.URL,
            HttpProxy.USER,
            HttpProxy.PASSWORD,
            HttpProxy.EXEMPT,
            AUTHORITIES,
            RETRIES,
            TIMEOUT,
            APPLICATION);

    public static Network of(Settings settings) {
        return new Network(
                HttpProxy.Choice.of(settings),
                SignInSettings.given(AUTHORITIES, settings),
                SignInSettings.given(SignInSettings.PROFILE, settings),
                settings.get(RETRIES),
                Optional.of(settings.get(TIMEOUT))
                        .filter(milliseconds -> milliseconds > 0)
                        .map(Duration::ofMillis),
                // A header holds printable ASCII only.
                SignInSettings.given(APPLICATION, settings).map(name -> name.replaceAll("[^ -~]", "_")));
    }
}
