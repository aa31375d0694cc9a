package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A request that {@link FakeAws} has received. */
record AwsCall(String method, URI uri, Headers headers, String body, int clientPort) {
    private static final Pattern AUTHORIZATION = Pattern.compile(
            "AWS4-HMAC-SHA256 Credential=([^/]+)/(\\d+/([^/]+)/[^,]+), SignedHeaders=([^,]+), Signature=(\\w+)");

    /** Glue's or STS's name for it, or else the method and the path. */
    String operation() {
        String named = header("X-Amz-Target").replace("AWSGlue.", "") + parameter("Action");
        return named.isEmpty() ? method + " " + uri.getPath() : named;
    }

    String header(String name) {
        return Objects.toString(headers.getFirst(name), "");
    }

    /** From the query, or from a form. */
    String parameter(String name) {
        return Stream.of((uri.getRawQuery() + "&" + body).split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse("");
    }

    /** The id of the key that signed it. */
    String key() {
        return signed(1);
    }

    String region() {
        return signed(3);
    }

    boolean isSignedWith(String secret) throws GeneralSecurityException {
        String query = Stream.ofNullable(uri.getRawQuery())
                .flatMap(pairs -> Stream.of(pairs.split("&")))
                .map(pair -> pair.contains("=") ? pair : pair + "=")
                .sorted()
                .collect(joining("&"));
        String request = String.join(
                "\n",
                method,
                uri.getRawPath(),
                query,
                Stream.of(signed(4).split(";"))
                        .map(name -> name + ":" + header(name) + "\n")
                        .collect(joining()),
                signed(4),
                headers.containsKey("x-amz-content-sha256") ? header("x-amz-content-sha256") : digest("SHA-256", body));
        String text =
                String.join("\n", "AWS4-HMAC-SHA256", header("X-Amz-Date"), signed(2), digest("SHA-256", request));
        byte[] key = ("AWS4" + secret).getBytes(UTF_8);
        for (String part : signed(2).split("/", -1)) {
            key = hmac(key, part);
        }
        return HexFormat.of().formatHex(hmac(key, text)).equals(signed(5));
    }

    static String digest(String algorithm, String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }

    private String signed(int group) {
        Matcher parts = AUTHORIZATION.matcher(header("Authorization"));
        return parts.matches() ? parts.group(group) : "";
    }

    @Override
    public String toString() {
        return (operation() + " " + key()).strip();
    }
}
