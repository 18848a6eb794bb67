package io.lanner.core.wire;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The constants of the client protocol, and the parts that requests and replies share. */
public final class Protocol {
    public static final int VERSION = 1;
    public static final int DEFAULT_PORT = 18010;
    public static final String OWNER = "owner";

    /** Fits the largest inline message, with a transaction's unsent operations in front of it. */
    public static final int FRAME_BYTES = 2 << 20;

    /** All that a stranger can make the other end hold. */
    public static final int HANDSHAKE_FRAME_BYTES = 1024;

    /** A large body travels, and is stored, in parts of this size; only the last is shorter. */
    public static final int BODY_PART_BYTES = 256 << 10;

    public static final int NONCE_BYTES = 16;

    private static final int MAGIC = 0x4C4E4E52; // "LNNR"
    private static final String MAC = "HmacSHA256";

    private Protocol() {}

    /** Who gives a proof. The two differ, so that neither end can hand the other's back. */
    public enum Prover {
        SERVER,
        CLIENT
    }

    /**
     * Shows that one end knows the secret, without showing the secret. It covers the port that the queue manager
     * listens on, so a program that squats on a stale port cannot pass the real one's proof off as its own.
     */
    public static byte[] proof(Prover prover, byte[] secret, Bytes clientNonce, Bytes serverNonce, int port) {
        Encoder text = new Encoder(64).putString(prover.name());
        text.putBytes(clientNonce).putBytes(serverNonce).putInt(port);
        try {
            Mac mac = Mac.getInstance(MAC);
            mac.init(new SecretKeySpec(secret, MAC));
            return mac.doFinal(text.bytes().toArray());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has " + MAC, e);
        }
    }

    static void putVersion(Encoder out) {
        out.putInt(MAGIC).putInt(VERSION);
    }

    static void checkVersion(Decoder in) {
        if (in.getInt() != MAGIC) {
            throw Decoder.garbled("the other end does not speak Lanner's protocol");
        }
        int version = in.getInt();
        if (version != VERSION) {
            throw new MessageQueueException(
                    ErrorCode.PROTOCOL_ERROR,
                    "the two ends speak protocol versions " + version + " and " + VERSION + "; upgrade the older");
        }
    }
}
