package dev.gluejdbc.bench;

import dev.gluejdbc.compose.LocalAws;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Glue and S3 of one run, which start when first needed, so that each layout is loaded once. */
final class SharedServers implements Closeable {
    private final Optional<String> choice;
    private @Nullable LocalAws aws;

    SharedServers(Optional<String> choice) {
        this.choice = choice;
    }

    LocalAws get() throws IOException, InterruptedException {
        if (aws == null) {
            aws = LocalAws.open(choice.or(LocalAws::defaultChoice)
                    .orElseThrow(() -> new IOException("Measuring on S3 needs Docker or micromamba.")));
        }
        return aws;
    }

    @Override
    public void close() throws IOException {
        if (aws != null) {
            aws.close();
        }
    }
}
