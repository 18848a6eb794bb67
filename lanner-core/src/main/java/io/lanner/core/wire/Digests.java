package io.lanner.core.wire;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.util.HexFormat;

/** SHA-256. */
public final class Digests {
    private Digests() {}

    public static byte[] sha256(Bytes... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Bytes part : parts) {
                digest.update(part.array(), part.offset(), part.length());
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public static String hex(Bytes bytes) {
        return HexFormat.of().formatHex(sha256(bytes));
    }

    /** What a client's certificate is registered under. */
    public static String fingerprint(Certificate certificate) {
        try {
            return hex(Bytes.of(certificate.getEncoded()));
        } catch (CertificateEncodingException e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "the certificate cannot be read: " + e.getMessage(), e);
        }
    }
}
