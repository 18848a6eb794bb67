package io.lanner.server;

import static java.util.stream.Collectors.joining;

import io.lanner.client.PemFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** Reads private keys in PEM, and writes PEM. A failure's message names the file and what is wrong with it. */
final class Pem {
    private static final int LINE = 64;

    private Pem() {}

    static String encode(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(LINE, new byte[] {'\n'}).encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }

    /** The first, in PKCS#8 or in OpenSSL's older forms for RSA and EC. */
    static PrivateKey keyIn(Path file) throws IOException {
        for (Object part : partsOf(file)) {
            if (part instanceof PKCS8EncryptedPrivateKeyInfo || part instanceof PEMEncryptedKeyPair) {
                throw new IOException(file.getFileName() + " has a password, which openssl pkey can take off");
            }
            if ((part instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : part) instanceof PrivateKeyInfo key) {
                try {
                    return new JcaPEMKeyConverter()
                            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                            .getPrivateKey(key);
                } catch (PEMException e) {
                    throw PemFiles.damaged(file, e);
                }
            }
        }
        throw new IOException(file.getFileName() + " has no private key in PEM form, as UTF-8 text");
    }

    private static List<Object> partsOf(Path file) throws IOException {
        String text = PemFiles.textOf(file).lines().map(String::strip).collect(joining("\n"));
        List<Object> parts = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object part; (part = parser.readObject()) != null; ) {
                parts.add(part);
            }
            return parts;
        } catch (IOException | RuntimeException e) { // The parser reports bad input with unchecked ones too.
            throw PemFiles.damaged(file, e);
        }
    }
}
