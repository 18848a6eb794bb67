package io.lanner.core.wire;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;

/** The constants of the client protocol, and the parts that requests and replies share. */
public final class Protocol {
    public static final int VERSION = 1;
    public static final int DEFAULT_PORT = 18010;
    /** Starts every service token, and no password. */
    public static final String TOKEN_PREFIX = "lnr_";

    /** With a token's id, what its holder signs in as. */
    public static final String TOKEN_USER = "token:";

    /** The server name by which a TLS handshake says that it is another queue manager's, and not a client's. */
    public static final String LINK_NAME = "link.lanner.invalid";

    public static final int PASSWORD_CHARS = 256;

    /** Fits the largest inline message, with a transaction's unsent operations in front of it. */
    public static final int FRAME_BYTES = 2 << 20;

    /** All that a stranger can make the other end hold. */
    public static final int HANDSHAKE_FRAME_BYTES = 2048;

    /** A large body travels, and is stored, in parts of this size; only the last is shorter. */
    public static final int BODY_PART_BYTES = 256 << 10;

    public static final int NONCE_BYTES = 16;

    private static final int MAGIC = 0x4C4E4E52; // "LNNR"

    private Protocol() {}

    /**
     * What both ends' proofs cover. It has the port that the queue manager listens on, so a program that squats on a stale
     * port cannot pass a proof on to the real one.
     */
    public static Bytes exchange(Request.Hello hello, Reply.Challenge challenge) {
        Encoder text = new Encoder(128);
        hello.encode(text);
        challenge.encode(text);
        return text.bytes();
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
