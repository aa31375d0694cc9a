package dev.gluejdbc.bench;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;

/** The least that a program on the SDK does to see a table's bytes: one Glue call and one S3 call. */
final class BareProgram {
    private BareProgram() {}

    /** Takes the region, the endpoints of Glue and S3, a database and table, and a bucket and key. */
    public static void main(String[] arguments) {
        Region region = Region.of(arguments[0]);
        try (GlueClient glue = GlueClient.builder()
                        .region(region)
                        .endpointOverride(URI.create(arguments[1]))
                        .build();
                S3Client s3 = S3Client.builder()
                        .region(region)
                        .endpointOverride(URI.create(arguments[2]))
                        .forcePathStyle(true)
                        .build()) {
            glue.getTable(get -> get.databaseName(arguments[3]).name(arguments[4]));
            byte[] file = s3.getObjectAsBytes(get -> get.bucket(arguments[5]).key(arguments[6]))
                    .asByteArray();
            FirstRow.report(new String(file, 0, 4, StandardCharsets.US_ASCII));
        }
    }
}
