package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.compose.StrictGlue;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Puts the driver behind {@link StrictGlue}, and fails a test in which it sends what Glue would reject. */
abstract class OnStrictGlue extends OnServers {
    final StrictGlue strict = new StrictGlue();

    @BeforeEach
    void beStrict() {
        glue.intercept(strict);
    }

    @AfterEach
    void nothingWasRejected() {
        assertThat(strict.takeRejections()).isEmpty();
    }

    GlueClient sdk() {
        return lake.aws().glue();
    }

    Table table(String name) {
        return sdk().getTable(get -> get.databaseName(lake.database()).name(name))
                .table();
    }

    List<Partition> partitions(String table) {
        return sdk().getPartitions(get -> get.databaseName(lake.database()).tableName(table))
                .partitions();
    }

    /** The keys of all files in the lake. */
    List<String> files() {
        return lake
                .aws()
                .s3()
                .listObjectsV2Paginator(list -> list.bucket(LocalAws.BUCKET).prefix(lake.key("")))
                .contents()
                .stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    /** The keys of the multipart uploads that are neither completed nor aborted. */
    List<String> unfinishedUploads() {
        return lake
                .aws()
                .s3()
                .listMultipartUploads(list -> list.bucket(LocalAws.BUCKET).prefix(lake.key("")))
                .uploads()
                .stream()
                .map(MultipartUpload::key)
                .toList();
    }

    /** Lets another interceptor answer the next call of one operation. */
    void onFirst(String operation, Interceptor once) {
        AtomicBoolean done = new AtomicBoolean();
        glue.intercept(
                (request, upstream) -> (request.operation().equals(operation) && !done.getAndSet(true) ? once : strict)
                        .answer(request, upstream));
    }

    static HttpMessage glueError(String code) {
        return HttpMessage.reply(
                400, PagedGlue.CONTENT_TYPE, "{\"__type\": \"%s\", \"message\": \"On purpose\"}".formatted(code));
    }
}
