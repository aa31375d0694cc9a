package dev.gluejdbc.compose;

import java.io.IOException;

/** One way in which a request to Glue or S3 goes wrong. */
public enum Fault {
    /** HTTP 500, with no effect. The completion of an upload fails inside a 200, as S3's can. */
    ERROR,
    /** S3's SlowDown or Glue's ThrottlingException, with no effect. */
    THROTTLE,
    /** The connection is reset before the server has the request. */
    RESET,
    /** The request takes effect, and is answered with HTTP 500 all the same. */
    LATE_ERROR,
    /** The request takes effect, as with all that follow, and the connection is reset before the reply. */
    LOST_REPLY,
    /** The connection closes among the reply's headers. */
    CUT_HEAD,
    /** The connection closes halfway through a body of stated length. */
    CUT_BODY,
    /** The connection closes halfway through a body that comes in chunks, as S3's listings do. */
    CUT_CHUNKS,
    /** No reply comes, and the connection stays open until the client gives up. */
    STALL,
    /** Half of the body comes, and the connection stays open until the client gives up. */
    STALL_IN_BODY;

    /** Answers every request with this fault. Those that take effect go to {@code server}. */
    public Interceptor before(Interceptor server) {
        return (request, upstream) -> spoil(request, upstream, server);
    }

    public boolean isStall() {
        return this == STALL || this == STALL_IN_BODY;
    }

    private HttpMessage spoil(HttpMessage request, Upstream upstream, Interceptor server)
            throws IOException, InterruptedException {
        return switch (this) {
            case ERROR -> error(request);
            case THROTTLE ->
                isForGlue(request) ? glueError(400, "ThrottlingException") : s3Error(request, 503, "SlowDown");
            case RESET -> request.unsent(HttpMessage.Ending.RESET);
            case LATE_ERROR -> {
                server.answer(request, upstream);
                yield error(request);
            }
            case LOST_REPLY -> server.answer(request, upstream).unsent(HttpMessage.Ending.RESET);
            case CUT_HEAD -> server.answer(request, upstream).cutInHead(HttpMessage.Ending.CLOSE);
            case CUT_BODY -> server.answer(request, upstream).cutShort();
            case CUT_CHUNKS -> server.answer(request, upstream).cutBetweenChunks();
            case STALL -> server.answer(request, upstream).unsent(HttpMessage.Ending.STAY);
            case STALL_IN_BODY -> server.answer(request, upstream).cutInBody(HttpMessage.Ending.STAY);
        };
    }

    private static HttpMessage error(HttpMessage request) {
        if (isForGlue(request)) {
            return glueError(500, "InternalServiceException");
        }
        boolean completes =
                request.method().equals("POST") && request.parameter("uploadId").isPresent();
        return s3Error(request, completes ? 200 : 500, "InternalError");
    }

    private static boolean isForGlue(HttpMessage request) {
        return !request.header("X-Amz-Target").isEmpty();
    }

    private static HttpMessage glueError(int status, String code) {
        return HttpMessage.reply(
                status,
                "application/x-amz-json-1.1",
                "{\"__type\": \"%s\", \"message\": \"On purpose\"}".formatted(code));
    }

    private static HttpMessage s3Error(HttpMessage request, int status, String code) {
        String body = "<Error><Code>%s</Code><Message>On purpose</Message></Error>".formatted(code);
        return HttpMessage.reply(status, "application/xml", request.method().equals("HEAD") ? "" : body);
    }
}
