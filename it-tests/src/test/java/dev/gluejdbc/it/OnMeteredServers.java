package dev.gluejdbc.it;

import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Lake;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;

/** Also adds up the bytes of files that pass the proxy in front of S3. */
abstract class OnMeteredServers extends OnServers {
    private final AtomicLong sent = new AtomicLong();

    @BeforeEach
    void countBytes() {
        s3.intercept((request, upstream) -> {
            HttpMessage reply = upstream.send(request);
            if (request.operation().equals("GetObject")) {
                sent.addAndGet(reply.size());
            }
            return reply;
        });
    }

    /** The bytes that have been sent since the last call. */
    long takeBytes() {
        return sent.getAndSet(0);
    }

    /** The table {@code wide}, of Parquet files of 2.4 MB, nearly all of which is the column {@code noise}. */
    void createWide(int files) throws SQLException, IOException {
        byte[] file = parquet(
                "SELECT range % 10 AS id, md5(range::VARCHAR) || md5('x' || range) AS noise FROM range(36000)",
                "COMPRESSION uncompressed");
        for (int number = 0; number < files; number++) {
            put("wide/" + number + ".parquet", file);
        }
        lake.createTable("wide", List.of(Lake.column("id", "bigint"), Lake.column("noise", "string")), List.of());
    }
}
