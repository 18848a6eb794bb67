package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** The engine's cryptography. Keys and certificates are opaque to it. */
public interface Notary {
    /** A private key and its public key. */
    record Keys(Bytes secret, Bytes key) {}

    Keys newKeys();

    /** Makes an enterprise's own certificate. */
    Bytes found(Keys authority, long nowMs);

    Bytes certify(Bytes authority, Bytes authoritySecret, String name, Bytes key, long nowMs);

    Bytes sign(Bytes secret, Bytes text);

    boolean verify(Bytes authority, Bytes text, Bytes signature);

    /** Like {@link #verify}, by a bare public key. */
    boolean isSignedBy(Bytes key, Bytes text, Bytes signature);

    /** For {@link #wrap}. It may take a second, so it is called off the engine's thread. */
    Keys newSealingKeys();

    /** Encrypts a symmetric key to a public one. */
    Bytes wrap(Bytes sealingKey, Bytes symmetricKey);

    /** Null if it was not wrapped for that pair. */
    @Nullable
    Bytes unwrap(Bytes sealingSecret, Bytes wrapped);
}
