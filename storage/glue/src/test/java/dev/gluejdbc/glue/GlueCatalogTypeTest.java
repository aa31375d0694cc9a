package dev.gluejdbc.glue;

import static dev.gluejdbc.glue.testing.Statements.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.testing.FakeServer;
import dev.gluejdbc.glue.testing.FakeServer.Reply;
import dev.gluejdbc.glue.testing.Statements;
import dev.gluejdbc.spi.Catalog;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GlueCatalogTypeTest {
    private final Statements engine = new Statements();
    private final FakeServer glue = new FakeServer();

    @AfterEach
    void close() {
        engine.close();
        glue.close();
    }

    @Test
    void aDeadEndpointIsNamed() {
        glue.stopListening();

        QueryException failure = failureOf(() -> attach(""));

        assertThat(failure.state()).isEqualTo(SqlState.CANNOT_CONNECT);
        assertThat(failure).hasMessageContainingAll(glue.endpoint().toString(), "cannot be reached");
    }

    @Test
    void anEndpointThatRefusesIsNamed() {
        for (String code : new String[] {"UnknownOperationException", "AccessDeniedException"}) {
            glue.reply(Reply.glueError(code, "no"));

            assertThat(failureOf(() -> attach("")))
                    .hasMessageContainingAll(code, glue.endpoint().toString());
        }
    }

    @Test
    void aWrongKeyIsReportedWithoutWhatTheServerEchoes() {
        glue.reply(Reply.glueError(
                "InvalidSignatureException", "The canonical string was x-amz-security-token:" + FakeServer.SECRET));

        QueryException failure = failureOf(() -> attach(""));

        assertThat(failure.state()).isEqualTo(SqlState.INVALID_CREDENTIALS);
        assertThat(failure).hasMessageNotContaining(FakeServer.SECRET).hasNoCause();
        assertThat(glue.requests).hasSize(1);
    }

    @Test
    void deniedAccessIsNotAMissingTable() {
        Catalog catalog = attach("");
        glue.reply(Reply.glueError("AccessDeniedException", "not authorized"));

        assertThat(failureOf(() -> catalog.findRelation("db", "t", engine.context()))
                        .state())
                .isEqualTo(SqlState.ACCESS_DENIED);
    }

    @Test
    void eachConnectionSignsWithTheKeysOfItsTime() {
        attach("");
        System.setProperty("aws.accessKeyId", "another-key");
        attach("");

        assertThat(glue.requests.get(0).headers().getFirst("Authorization")).contains("made-up-key/");
        assertThat(glue.requests.get(1).headers().getFirst("Authorization")).contains("another-key/");
    }

    @Test
    void anIdThatIsNoAccountIsRefusedWithoutARequest() {
        assertThat(failureOf(() -> attach("12345"))).hasMessageContaining("12 digits");
        assertThat(glue.requests).isEmpty();
    }

    private Catalog attach(String id) {
        String url = glue.endpoint().toString();
        return new GlueCatalogType()
                .attach(
                        "glue",
                        id,
                        Map.of("region", "eu-central-1", "endpoint", url, "s3_endpoint", url),
                        engine.context());
    }
}
