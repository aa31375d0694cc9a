package dev.gluejdbc.console.editor;

import dev.gluejdbc.grammar.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jline.reader.impl.history.DefaultHistory;

/** An entry that may hold a secret can be recalled and mended in its own session, but never reaches the file. */
final class PrivateHistory extends DefaultHistory {
    /** Makes the file, for its owner alone, unless it exists. On Windows it inherits that from the home folder. */
    static Path create(Path file) throws IOException {
        FileAttribute<?>[] permissions =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        Files.newByteChannel(file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND), permissions)
                .close();
        return file;
    }

    @Override
    public boolean isPersistable(Entry entry) {
        return !Redaction.mayHoldSecret(entry.line());
    }
}
