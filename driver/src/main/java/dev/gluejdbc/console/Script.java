package dev.gluejdbc.console;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Statements to run, and where they come from. */
record Script(Reader text, Origin origin, Optional<Path> file) {
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    enum Origin {
        KEYBOARD,
        ARGUMENT,
        STREAM
    }

    static Script typed(String text) {
        return new Script(new StringReader(text), Origin.KEYBOARD, Optional.empty());
    }

    /** The JVM decodes arguments by the locale, and puts U+FFFD for each byte that means nothing there. */
    static Script ofArgument(String text) throws IOException {
        if (text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
            throw new IOException("The text of -c has characters that this locale cannot carry."
                    + " Set LC_ALL=C.UTF-8, or give the SQL with -f.");
        }
        return new Script(new StringReader(text), Origin.ARGUMENT, Optional.empty());
    }

    /** A decoder reports malformed bytes, where a charset would replace them. */
    static Script ofStream(InputStream in) {
        return new Script(
                new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder()), Origin.STREAM, Optional.empty());
    }

    static Script ofFile(Path file) throws IOException {
        try {
            return new Script(new StringReader(Files.readString(file)), Origin.STREAM, Optional.of(file));
        } catch (NoSuchFileException missing) {
            throw new IOException("File %s does not exist.".formatted(file), missing);
        } catch (CharacterCodingException malformed) {
            throw notUtf8("File " + file, malformed);
        } catch (IOException unreadable) {
            throw new IOException("Cannot read %s: %s".formatted(file, unreadable.getMessage()), unreadable);
        }
    }

    static IOException notUtf8(String source, CharacterCodingException cause) {
        return new IOException(source + " is not UTF-8 text. Convert it to UTF-8.", cause);
    }
}
