package dev.gluejdbc.compose;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** A socket with buffered streams. */
record Wire(Socket socket, InputStream in, OutputStream out) {
    Wire(Socket socket) throws IOException {
        this(
                socket,
                new BufferedInputStream(socket.getInputStream()),
                new BufferedOutputStream(socket.getOutputStream()));
        socket.setTcpNoDelay(true);
    }
}
