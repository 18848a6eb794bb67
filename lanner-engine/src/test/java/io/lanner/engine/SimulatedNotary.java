package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.Notary;
import java.util.Arrays;
import java.util.Random;

/** Stands in for cryptography, which the engine only calls: a signature is a hash of the secret and the text. */
record SimulatedNotary(Random random) implements Notary {
    @Override
    public Keys newKeys() {
        Bytes key = new Encoder(8).putLong(random.nextLong()).bytes();
        return new Keys(key, key);
    }

    @Override
    public Bytes found(Keys authority, long nowMs) {
        return authority.key();
    }

    @Override
    public Bytes certify(Bytes authority, Bytes authoritySecret, String name, Bytes key, long nowMs) {
        return new Encoder(16).putRaw(key).putLong(nowMs).bytes();
    }

    @Override
    public Bytes sign(Bytes authoritySecret, Bytes text) {
        return new Encoder(4)
                .putInt(Arrays.hashCode(authoritySecret.toArray()) ^ Arrays.hashCode(text.toArray()))
                .bytes();
    }

    @Override
    public boolean verify(Bytes authority, Bytes text, Bytes signature) {
        return sign(authority, text).hasSameContent(signature);
    }

    @Override
    public boolean isSignedBy(Bytes key, Bytes text, Bytes signature) {
        return verify(key, text, signature);
    }

    @Override
    public Keys newSealingKeys() {
        return newKeys();
    }

    @Override
    public Bytes wrap(Bytes sealingKey, Bytes symmetricKey) {
        if (sealingKey.length() != Long.BYTES) {
            throw new MessageQueueException(ErrorCode.ENCRYPTION_USAGE, "the destination's key is unusable");
        }
        return new Encoder(64).putRaw(sealingKey).putRaw(symmetricKey).bytes();
    }

    @Override
    public Bytes unwrap(Bytes sealingSecret, Bytes wrapped) {
        Decoder in = new Decoder(wrapped);
        return in.getRaw(sealingSecret.length()).hasSameContent(sealingSecret) ? in.getRest() : null;
    }
}
