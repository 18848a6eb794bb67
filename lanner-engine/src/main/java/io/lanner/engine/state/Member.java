package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A machine of the enterprise, as its controller last signed it. Any member can pass it on.
 *
 * @param version rises with each change to this member
 * @param key its public key, which is what admits it
 * @param formerKey admits it too, until it has shown that it knows of the new one; otherwise empty
 * @param sealingKey what messages for it are encrypted to
 */
public record Member(
        UUID id,
        long version,
        String name,
        List<String> addresses,
        Bytes key,
        Bytes formerKey,
        Bytes sealingKey,
        Bytes certificate,
        long certifiedMs,
        boolean controller,
        boolean removed,
        Bytes signature) {
    /** One that has yet to be certified and signed. */
    public static Member newcomer(
            UUID id, String name, List<String> addresses, Bytes key, Bytes sealingKey, boolean controller) {
        return new Member(
                id, 0, name, addresses, key, Bytes.EMPTY, sealingKey, Bytes.EMPTY, 0, controller, false, Bytes.EMPTY);
    }

    public boolean hasKey(Bytes shown) {
        return key.hasSameContent(shown) || (shown.length() > 0 && formerKey.hasSameContent(shown));
    }

    /** A removal is final, also against what a restored controller signs later. */
    public boolean supersedes(@Nullable Member other) {
        return other == null || (removed == other.removed ? version > other.version : removed);
    }

    /** What the signature covers. */
    public Bytes signedPart() {
        Encoder out =
                new Encoder(1024).putUuid(id).putLong(version).putString(name).putStrings(addresses);
        out.putBytes(key)
                .putBytes(formerKey)
                .putBytes(sealingKey)
                .putBytes(certificate)
                .putLong(certifiedMs);
        return out.putBoolean(controller).putBoolean(removed).bytes();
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
                in.getBytes().copy(),
                in.getBytes().copy(),
                in.getBytes().copy(),
                in.getBytes().copy(),
                in.getLong(),
                in.getBoolean(),
                in.getBoolean(),
                in.getBytes().copy());
    }

    public Member at(List<String> addresses) {
        return new Member(
                id,
                version,
                name,
                addresses,
                key,
                formerKey,
                sealingKey,
                certificate,
                certifiedMs,
                controller,
                removed,
                signature);
    }

    public Member certified(Bytes certificate, long nowMs) {
        return new Member(
                id,
                version,
                name,
                addresses,
                key,
                formerKey,
                sealingKey,
                certificate,
                nowMs,
                controller,
                removed,
                signature);
    }

    public Member withKeys(Bytes key, Bytes formerKey, Bytes sealingKey) {
        return new Member(
                id,
                version,
                name,
                addresses,
                key,
                formerKey,
                sealingKey,
                certificate,
                certifiedMs,
                controller,
                removed,
                signature);
    }

    public Member asRemoved() {
        return new Member(
                id,
                version,
                name,
                List.of(),
                key,
                formerKey,
                Bytes.EMPTY,
                Bytes.EMPTY,
                certifiedMs,
                controller,
                true,
                signature);
    }

    public Member signed(long version, Bytes signature) {
        return new Member(
                id,
                version,
                name,
                addresses,
                key,
                formerKey,
                sealingKey,
                certificate,
                certifiedMs,
                controller,
                removed,
                signature);
    }
}
