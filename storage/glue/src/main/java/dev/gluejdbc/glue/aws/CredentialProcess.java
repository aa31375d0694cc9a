package dev.gluejdbc.glue.aws;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.gluejdbc.error.QueryException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.utils.DateUtils;

/** A profile's {@code credential_process}. The SDK can run one too, but cannot end one that hangs. */
record CredentialProcess(String profile, String command) implements KeySource {
    private static final int MAX_OUTPUT_BYTES = 64_000;
    private static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .build();

    @Override
    public AwsCredentials fetch(Sessions sessions) {
        try {
            return keysIn(fieldsOf(run(sessions)));
        } catch (IOException | DateTimeException | IllegalArgumentException unusable) {
            // Not the cause, which quotes what the program printed.
            throw failure();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            throw failure();
        }
    }

    /** Each run may sign in as someone else, and only the key shows that. */
    @Override
    public Lease open(Sessions sessions) {
        AwsCredentials keys = fetch(sessions);
        return Lease.of(keys, List.of(this, keys.accessKeyId()), sessions.now());
    }

    private byte[] run(Sessions sessions) throws IOException, InterruptedException {
        List<String> shell =
                File.separatorChar == '\\' ? List.of("cmd.exe", "/C", command) : List.of("sh", "-c", command);
        Process child = new ProcessBuilder(shell)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        sessions.adopt(child);
        try (InputStream output = child.getInputStream()) {
            child.getOutputStream().close();
            byte[] printed = output.readNBytes(MAX_OUTPUT_BYTES);
            if (printed.length == MAX_OUTPUT_BYTES || child.waitFor() != 0) {
                throw failure();
            }
            return printed;
        } finally {
            sessions.end(child);
        }
    }

    private static Map<String, String> fieldsOf(byte[] printed) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = JSON.createParser(printed)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                json.nextToken();
                fields.put(json.currentName(), json.getValueAsString(""));
                json.skipChildren();
            }
        }
        fields.values().removeIf(String::isEmpty);
        return fields;
    }

    private AwsCredentials keysIn(Map<String, String> fields) {
        String id = fields.get("AccessKeyId");
        String secret = fields.get("SecretAccessKey");
        String token = fields.get("SessionToken");
        if (id == null || secret == null || !"1".equals(fields.get("Version"))) {
            throw failure();
        }
        return token == null
                ? AwsBasicCredentials.create(id, secret)
                : AwsSessionCredentials.builder()
                        .accessKeyId(id)
                        .secretAccessKey(secret)
                        .sessionToken(token)
                        .expirationTime(Optional.ofNullable(fields.get("Expiration"))
                                .map(DateUtils::parseIso8601Date)
                                .orElse(null))
                        .build();
    }

    private QueryException failure() {
        return KeySource.refusal(
                "Cannot sign in: %s failed, or printed no credentials. Run it yourself to see why.".formatted(this));
    }

    @Override
    public String toString() {
        return "the credential_process of profile " + profile;
    }
}
