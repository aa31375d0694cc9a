package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Setting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import software.amazon.awssdk.regions.Region;

/** Where a service is: in a region of AWS, unless a URL says otherwise. */
public record Endpoint(Region region, Optional<URI> url) {
    public static final Setting<Optional<URI>> S3 = new Setting<>(
            "s3_endpoint",
            "The URL of an S3-compatible server to use instead of AWS.",
            "",
            text -> parseUrl("s3_endpoint", text));

    /** The message does not repeat the text, which may hold a password. */
    public static Optional<URI> parseUrl(String option, String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        if (text.matches("https?://[^@?#]+")) {
            try {
                URI url = new URI(text);
                if (url.getHost() != null) {
                    return Optional.of(url);
                }
            } catch (URISyntaxException malformed) {
                throw invalidUrl(option);
            }
        }
        throw invalidUrl(option);
    }

    private static QueryException invalidUrl(String option) {
        return new QueryException(
                SqlState.INVALID_ARGUMENT,
                option + " must be a URL such as http://localhost:9000, with no user or password.");
    }

    @Override
    public String toString() {
        return url.map(URI::toString).orElse("region " + region);
    }
}
