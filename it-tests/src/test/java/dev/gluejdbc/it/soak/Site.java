package dev.gluejdbc.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gluejdbc.it.DriverJar;
import dev.gluejdbc.it.Sql;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A catalog with its tables. {@code facts} and {@code facts_csv} hold the ids from 0 in order, each with its place in a
 * shuffle and a digest that does not compress. All connections insert into {@code ledger}.
 */
final class Site {
    /** A prime, so that its multiples visit each place once. */
    static final long STRIDE = 15_485_863;

    static final int DIGEST_LENGTH = 32;

    private final String url;
    private final long rows;
    private final AtomicLong tickets = new AtomicLong();
    /** By ticket, the rows of each insert that has reported success. */
    private final Map<Long, Long> inserted = new ConcurrentHashMap<>();

    Site(String url, long rows) throws SQLException {
        this.url = url;
        this.rows = rows;
        try (Connection connection = connect()) {
            Sql.execute(
                    connection,
                    "CREATE TABLE facts AS SELECT range AS id, range * %d %% %d AS place, md5(range::VARCHAR) AS digest FROM range(%2$d)"
                            .formatted(STRIDE, rows),
                    "CREATE TABLE facts_csv WITH (format = 'csv') AS FROM facts",
                    "CREATE TABLE ledger (ticket BIGINT, n BIGINT, part INTEGER) PARTITIONED BY (part)");
        }
    }

    Connection connect() throws SQLException {
        return DriverJar.connect(url);
    }

    long rows() {
        return rows;
    }

    long placeOf(long id) {
        return id * STRIDE % rows;
    }

    static String digestOf(long id) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("MD5")
                            .digest(Long.toString(id).getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Writes to two partitions, which other inserts may be creating too. */
    void insert(Statement statement, long count) throws SQLException {
        long ticket = tickets.incrementAndGet();
        long written = statement.executeLargeUpdate(
                "INSERT INTO ledger SELECT %1$d, range, %1$d // 8 + range %% 2 FROM range(%2$d)"
                        .formatted(ticket, count));
        inserted.put(ticket, count);
        if (written != count) {
            throw new AssertionError("An insert of %d rows counted %d.".formatted(count, written));
        }
    }

    /** Each insert must have left all its rows once, or have failed and left none. */
    void audit(Findings findings) throws SQLException {
        Map<Long, Long> missing = new HashMap<>(inserted);
        try (Connection connection = connect();
                ResultSet found = connection
                        .createStatement()
                        .executeQuery("SELECT ticket, count(*), sum(n) FROM ledger GROUP BY ticket")) {
            while (found.next()) {
                Long count = missing.remove(found.getLong(1));
                if (count == null || found.getLong(2) != count || found.getLong(3) != Query.sumBelow(count)) {
                    findings.defect("Insert %d left %d rows, and reported %s."
                            .formatted(found.getLong(1), found.getLong(2), count == null ? "a failure" : count));
                }
            }
        }
        missing.keySet().forEach(ticket -> findings.defect("The rows of insert " + ticket + " are lost."));
    }
}
