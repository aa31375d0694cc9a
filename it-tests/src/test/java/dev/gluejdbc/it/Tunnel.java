package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy that answers each CONNECT with a connection to one loopback port, whichever was asked for. */
final class Tunnel implements Closeable {
    /** What each CONNECT that it granted has asked for. */
    final List<String> targets = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** It demands the login, {@code user:password}, unless that is empty. */
    Tunnel(int port, String login) throws IOException {
        threads.execute(() -> accept(port, Base64.getEncoder().encodeToString(login.getBytes(ISO_8859_1))));
    }

    int port() {
        return listener.getLocalPort();
    }

    private void accept(int port, String login) {
        try {
            while (true) {
                Socket client = listener.accept();
                sockets.add(client);
                // The client sends nothing more until it has the answer, so the reader cannot take too much.
                List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                if (!login.isEmpty() && head.stream().noneMatch(line -> line.endsWith("Basic " + login))) {
                    client.getOutputStream().write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1));
                } else if (!head.isEmpty()) {
                    targets.add(head.get(0).split(" ", -1)[1]);
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                    sockets.add(server);
                    client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
                    threads.execute(() -> copy(client, server));
                    threads.execute(() -> copy(server, client));
                }
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException hungUp) {
            // That is how every connection ends.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdown();
    }
}
