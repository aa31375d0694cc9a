package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Whose certificates are believed. */
final class Authorities {
    private Authorities() {}

    /** The JVM's authorities, and those in a file of PEM or DER certificates. */
    static TrustManager[] including(String file) {
        try (InputStream content = Files.newInputStream(Path.of(file))) {
            List<Certificate> trusted =
                    new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(content));
            if (trusted.isEmpty()) {
                throw new CertificateException("The file is empty.");
            }
            for (TrustManager usual : managersOf(null)) {
                if (usual instanceof X509TrustManager manager) {
                    trusted.addAll(List.of(manager.getAcceptedIssuers()));
                }
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (int index = 0; index < trusted.size(); index++) {
                store.setCertificateEntry(String.valueOf(index), trusted.get(index));
            }
            return managersOf(store);
        } catch (IOException | GeneralSecurityException | InvalidPathException failure) {
            throw new QueryException(
                    SqlState.IO_ERROR,
                    "Cannot read certificates from %s. ca_cert_file, AWS_CA_BUNDLE or ca_bundle must name a PEM file."
                            .formatted(file),
                    failure);
        }
    }

    private static TrustManager[] managersOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }
}
