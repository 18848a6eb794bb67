package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;

/** The engine's cryptography. Keys and certificates are opaque to it. */
public interface Notary {
    /** A private key and its public key. */
    record Keys(Bytes secret, Bytes key) {}

    Keys newKeys();

    /** Makes an enterprise's own certificate. */
    Bytes found(Keys authority, long nowMs);

    Bytes certify(Bytes authority, Bytes authoritySecret, String name, Bytes key, long nowMs);

    Bytes sign(Bytes authoritySecret, Bytes text);

    boolean verify(Bytes authority, Bytes text, Bytes signature);
}
