package dev.gluejdbc.glue.aws;

import dev.gluejdbc.runtime.Secret;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.regions.Region;

/** How S3 is addressed and what each request asks of it. A secret's option goes before the setting. */
public record S3Options(Endpoint endpoint, Map<String, String> headers, Optional<String> kmsKey) {
    private static final Setting<String> ENDPOINT = new Setting<>(
            "s3_endpoint", "The URL or the host:port of an S3-compatible server to use instead of AWS.", "", text -> {
                url("s3_endpoint", text, true);
                return text;
            });
    private static final Setting<Boolean> USE_SSL =
            Setting.flag("s3_use_ssl", "Whether an s3_endpoint that is given as host:port speaks HTTPS.", true);
    private static final Setting<Optional<Boolean>> URL_STYLE = new Setting<>(
                    "s3_url_style",
                    "Where a bucket's name goes: path or vhost. By default path with an s3_endpoint, and vhost on AWS.",
                    "",
                    text -> pathStyle("s3_url_style", text))
            .offering("path", "vhost");
    private static final Setting<Boolean> REQUESTER_PAYS =
            Setting.flag("s3_requester_pays", "Whether to accept the charges of requester-pays buckets.", false);
    private static final Setting<String> KMS_KEY = new Setting<>(
            "s3_kms_key_id",
            "The KMS key that encrypts the files that are written; by default the bucket decides.",
            "",
            text -> SignInSettings.oneLine("s3_kms_key_id", text));

    public static final List<Setting<?>> SETTINGS = List.of(ENDPOINT, USE_SSL, URL_STYLE, REQUESTER_PAYS, KMS_KEY);

    /** With the given URL where the secret has none. */
    public static S3Options of(Optional<Secret> secret, Region region, Optional<URI> url, Settings settings) {
        boolean usuallyPays = settings.get(REQUESTER_PAYS);
        boolean pays = secret.map(given -> AwsSecrets.flag(given, "requester_pays", usuallyPays))
                .orElse(usuallyPays);
        Network network = Network.of(settings);
        Map<String, String> headers = new HashMap<>(network.headers());
        if (pays) {
            headers.put("x-amz-request-payer", "requester");
        }
        return new S3Options(
                new Endpoint(
                        region,
                        secret.flatMap(AwsSecrets::endpoint).or(() -> url),
                        secret.flatMap(AwsSecrets::pathStyle).or(() -> settings.get(URL_STYLE)),
                        network),
                headers,
                secret.flatMap(given -> given.option("kms_key_id")).or(() -> SignInSettings.given(KMS_KEY, settings)));
    }

    /** The server that an option of ATTACH names, or else the settings. */
    public static Optional<URI> url(Optional<String> option, Settings settings) {
        return url("s3_endpoint", option.orElse(settings.get(ENDPOINT)), settings.get(USE_SSL));
    }

    /** DuckDB writes it without a scheme, and writes AWS's own too. */
    static Optional<URI> url(String name, String text, boolean secure) {
        return text.equals("s3.amazonaws.com")
                ? Optional.empty()
                : Endpoint.parseUrl(name, text, secure ? "https" : "http");
    }

    static Optional<Boolean> pathStyle(String name, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> Optional.empty();
            case "path" -> Optional.of(true);
            case "vhost" -> Optional.of(false);
            default -> throw Setting.invalid(name, text, "'path' or 'vhost'");
        };
    }
}
