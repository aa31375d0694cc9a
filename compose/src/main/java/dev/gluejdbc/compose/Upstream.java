package dev.gluejdbc.compose;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One connection from a {@link Proxy} to the loopback server behind it, opened when needed. */
public final class Upstream implements Closeable {
    private final URI server;
    private @Nullable Wire wire;

    Upstream(URI server) {
        this.server = server;
    }

    public HttpMessage send(HttpMessage request) throws IOException {
        if (wire == null) {
            wire = new Wire(new Socket(InetAddress.getLoopbackAddress(), server.getPort()));
        }
        request.write(wire.out());
        HttpMessage reply = HttpMessage.readHead(wire.in());
        if (!request.method().equals("HEAD")) {
            reply.readBody(wire.in());
        }
        // moto hangs up after every reply; the client's own connection can stay open.
        if (reply.takeHeader("Connection", "close")) {
            close();
        }
        return reply;
    }

    @Override
    public void close() throws IOException {
        if (wire != null) {
            wire.socket().close();
            wire = null;
        }
    }
}
