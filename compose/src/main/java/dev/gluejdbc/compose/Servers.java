package dev.gluejdbc.compose;

import java.io.Closeable;
import java.io.IOException;

/** A running moto and SeaweedFS. They end when closed, and also when this JVM dies. */
interface Servers extends Closeable {
    /** What the servers have printed, or where to find it. */
    String logs() throws IOException;
}
