package dev.gluejdbc.compose;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The loopback ports of one pair of servers: five in a row, and for SeaweedFS's gRPC five more 10,000 above. */
record Ports(int first) {
    private static final int COUNT = 5;
    private static final int GRPC_OFFSET = 10_000;

    /** Both runs of ports lie below 32,768, so no outgoing connection takes one before the servers bind it. */
    static Ports free() {
        return ThreadLocalRandom.current()
                .ints(100, 20_000, 22_700)
                .filter(first -> IntStream.range(first, first + COUNT)
                        .allMatch(port -> isFree(port) && isFree(port + GRPC_OFFSET)))
                .mapToObj(Ports::new)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Found no free ports on the loopback interface."));
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    static URI url(int port) {
        return URI.create("http://127.0.0.1:" + port);
    }

    int glue() {
        return first;
    }

    int s3() {
        return first + 1;
    }

    int master() {
        return first + 2;
    }

    int volume() {
        return first + 3;
    }

    int filer() {
        return first + 4;
    }
}
