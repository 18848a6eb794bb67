package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * What is kept of a password or a token: enough to check it, and not enough to sign in with. It is SCRAM-SHA-256's (RFC 5802
 * and 7677), so a client can also prove that it knows the secret without showing it.
 *
 * @param iterations of PBKDF2; 0 for a random secret, which needs no stretching
 */
public record Verifier(Bytes salt, int iterations, Bytes storedKey, Bytes serverKey) {
    /** What a new password gets, and the least that either end accepts for one. */
    public static final int ITERATIONS = 600_000;

    public static final int SALT_BYTES = 16;

    private static final int MOST_ITERATIONS = 10_000_000;
    private static final int KEY_BYTES = 32;
    private static final int ID_BYTES = 8;
    private static final String ALGORITHM = "SCRAM-SHA-256";
    private static final String MAC = "HmacSHA256";

    /** The side of one who knows the secret. */
    public record Secret(Bytes clientKey, Verifier verifier) {
        /** With iterations this takes a good part of a second. */
        public static Secret of(String text, Bytes salt, int iterations) {
            Bytes key = iterations == 0 ? Bytes.of(text.getBytes(UTF_8)) : stretch(text, salt, iterations);
            Bytes clientKey = mac(key, Bytes.of("Client Key".getBytes(UTF_8)));
            return new Secret(
                    clientKey,
                    new Verifier(salt, iterations, hash(clientKey), mac(key, Bytes.of("Server Key".getBytes(UTF_8)))));
        }

        public Bytes proof(Bytes exchange) {
            return xor(clientKey, mac(verifier.storedKey, exchange));
        }
    }

    /** For a token, which may not be empty. */
    public static Verifier ofRandom(String token) {
        return Secret.of(token, Bytes.EMPTY, 0).verifier();
    }

    public static boolean isStrong(int iterations) {
        return iterations >= ITERATIONS && iterations <= MOST_ITERATIONS;
    }

    /** Names a token without giving it away. */
    public String id() {
        return HexFormat.of().formatHex(storedKey.toArray(), 0, ID_BYTES);
    }

    /** As slow as {@link Secret#of}. */
    public boolean accepts(String text) {
        return !text.isEmpty() && isStoredKey(Secret.of(text, salt, iterations).verifier().storedKey);
    }

    public boolean acceptsProof(Bytes proof, Bytes exchange) {
        return proof.length() == KEY_BYTES && isStoredKey(hash(xor(proof, mac(storedKey, exchange))));
    }

    /** Shows the client that it has reached the one that keeps this. */
    public Bytes signature(Bytes exchange) {
        return mac(serverKey, exchange);
    }

    public void encode(Encoder out) {
        out.putString(ALGORITHM)
                .putBytes(salt)
                .putInt(iterations)
                .putBytes(storedKey)
                .putBytes(serverKey);
    }

    public static Verifier decode(Decoder in) {
        String algorithm = in.getString();
        Verifier verifier = new Verifier(
                in.getBytes().copy(),
                in.getInt(),
                in.getBytes().copy(),
                in.getBytes().copy());
        if (!algorithm.equals(ALGORITHM)
                || verifier.salt.length() != (verifier.iterations == 0 ? 0 : SALT_BYTES)
                || (verifier.iterations != 0 && !isStrong(verifier.iterations))
                || verifier.storedKey.length() != KEY_BYTES
                || verifier.serverKey.length() != KEY_BYTES) {
            throw Decoder.garbled("a password's hash is too weak, or of an unknown kind");
        }
        return verifier;
    }

    public static Bytes mac(Bytes key, Bytes text) {
        try {
            Mac mac = Mac.getInstance(MAC);
            mac.init(new SecretKeySpec(key.toArray(), MAC));
            return Bytes.of(mac.doFinal(text.toArray()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has " + MAC, e);
        }
    }

    private boolean isStoredKey(Bytes key) {
        return MessageDigest.isEqual(storedKey.toArray(), key.toArray());
    }

    private static Bytes stretch(String password, Bytes salt, int iterations) {
        // So that it does not matter how an accent was typed.
        char[] letters = Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
        try {
            return Bytes.of(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(letters, salt.toArray(), iterations, KEY_BYTES * Byte.SIZE))
                    .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no PBKDF2", e);
        }
    }

    private static Bytes hash(Bytes bytes) {
        return Bytes.of(Digests.sha256(bytes));
    }

    private static Bytes xor(Bytes one, Bytes other) {
        byte[] result = one.toArray();
        for (int i = 0; i < result.length; i++) {
            result[i] ^= other.array()[other.offset() + i];
        }
        return Bytes.of(result);
    }
}
