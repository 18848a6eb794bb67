package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A machine of the enterprise, as a controller last signed it. It shows this when it opens a link, and is let in by it even where
 * the directory is behind.
 *
 * @param version rises with each change to this member
 */
public record Member(
        UUID id, long version, String name, List<String> addresses, Keys keys, boolean removed, Bytes signature) {
    /**
     * A member's public keys.
     *
     * @param key what admits it
     * @param formerKey admits it too, until it has shown that it knows of the new one; otherwise empty
     * @param sealingKey what messages for it are encrypted to
     */
    public record Keys(Bytes key, Bytes formerKey, Bytes sealingKey, Bytes certificate, long certifiedMs) {
        /** They have yet to be certified. */
        public static Keys of(Bytes key, Bytes formerKey, Bytes sealingKey) {
            return new Keys(key, formerKey, sealingKey, Bytes.EMPTY, 0);
        }

        public Keys certified(Bytes certificate, long nowMs) {
            return new Keys(key, formerKey, sealingKey, certificate, nowMs);
        }
    }

    /** One that has yet to be certified and signed. */
    public static Member newcomer(UUID id, String name, List<String> addresses, Bytes key, Bytes sealingKey) {
        return new Member(id, 0, name, addresses, Keys.of(key, Bytes.EMPTY, sealingKey), false, Bytes.EMPTY);
    }

    public boolean hasKey(Bytes shown) {
        return keys.key().hasSameContent(shown)
                || (shown.length() > 0 && keys.formerKey().hasSameContent(shown));
    }

    /** A removal is final, also against what a restored controller signs later. */
    public boolean supersedes(@Nullable Member other) {
        return other == null || (removed == other.removed ? version > other.version : removed);
    }

    /** What the signature covers. */
    public Bytes signedPart() {
        Encoder out =
                new Encoder(1024).putUuid(id).putLong(version).putString(name).putStrings(addresses);
        out.putBytes(keys.key()).putBytes(keys.formerKey()).putBytes(keys.sealingKey());
        return out.putBytes(keys.certificate())
                .putLong(keys.certifiedMs())
                .putBoolean(removed)
                .bytes();
    }

    public void encode(Encoder out) {
        out.putRaw(signedPart()).putBytes(signature);
    }

    public static Member decode(Decoder in) {
        return new Member(
                in.getUuid(),
                in.getLong(),
                in.getString(),
                in.getList(Decoder::getString),
                new Keys(
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getLong()),
                in.getBoolean(),
                in.getBytes().copy());
    }

    public Member at(List<String> addresses) {
        return new Member(id, version, name, addresses, keys, removed, signature);
    }

    public Member with(Keys keys) {
        return new Member(id, version, name, addresses, keys, removed, signature);
    }

    public Member asRemoved() {
        Keys known = new Keys(keys.key(), keys.formerKey(), Bytes.EMPTY, Bytes.EMPTY, keys.certifiedMs());
        return new Member(id, version, name, List.of(), known, true, signature);
    }

    public Member signed(long version, Bytes signature) {
        return new Member(id, version, name, addresses, keys, removed, signature);
    }
}
