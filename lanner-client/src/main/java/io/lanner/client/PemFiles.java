package io.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads PEM files. A failure's message names the file and what is wrong with it. */
public final class PemFiles {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)");

    private PemFiles() {}

    /** At least one, in the file's order. */
    public static List<X509Certificate> certificatesIn(Path file) throws IOException {
        List<X509Certificate> chain = new ArrayList<>();
        try {
            for (Matcher block = CERTIFICATE.matcher(textOf(file)); block.find(); ) {
                chain.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw damaged(file, e);
        }
        if (chain.isEmpty()) {
            throw new IOException(file.getFileName() + " has no certificate in PEM form, as UTF-8 text");
        }
        return chain;
    }

    /** Leniently, since what stands outside the blocks may be in any encoding. */
    public static String textOf(Path file) throws IOException {
        try {
            return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        } catch (NoSuchFileException e) {
            throw new IOException(file.getFileName() + " is missing", e);
        } catch (IOException e) {
            String why = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new IOException(file.getFileName() + " cannot be read (" + why + ")", e);
        }
    }

    public static IOException damaged(Path file, Exception cause) {
        return new IOException(
                file.getFileName() + " is damaged or of an unknown kind (" + cause.getMessage() + ")", cause);
    }
}
