package dev.gluejdbc.compose;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running moto and SeaweedFS. They end when closed, and also when this JVM dies. */
interface Servers extends Closeable {
    /** What the servers have printed, or where to find it. */
    String logs() throws IOException;

    /**
     * Whether SeaweedFS has lost a race at its start. Its filer connects to its master twice, and if the first connection
     * is dropped after the second is made, the master sends it empty messages without end, which takes a whole core.
     */
    default boolean spins() throws IOException {
        Set<String> connected = new HashSet<>();
        for (Matcher event = Pattern.compile("([+-]) client (\\S+)").matcher(logs()); event.find(); ) {
            if (event.group(1).equals("-")) {
                connected.remove(event.group(2));
            } else if (!connected.add(event.group(2))) {
                return true;
            }
        }
        return false;
    }
}
