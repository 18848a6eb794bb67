package io.lanner.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Member;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts bodies to their destination machine, and decrypts those that come here. A body is AES-256-GCM, part by part, under
 * a key that is wrapped for that machine alone and is never stored. The tags are kept apart, so the body keeps its length.
 *
 * <pre>
 * the public key's id (8)   the wrapped key   nonce (8)   a tag for each part of a large body (16)   the closing tag (16)
 * </pre>
 *
 * A part's IV is the nonce and its index. The closing tag covers the length, and a small body. Every tag covers the queue's path, so
 * nobody can have ciphertext opened by sending it to a queue that they may read.
 */
final class Seals {
    private static final int KEY_BYTES = 32;
    private static final int TAG_BYTES = 16;
    private static final int CLOSING = -1;
    private static final int MESSAGES_PER_KEY = 65_536;
    private static final long KEY_LIFE_NS = Duration.ofHours(1).toNanos();
    private static final int UNWRAPPED_KEYS = 4096;

    /** Wrapping and unwrapping are slow, so one key serves many messages. */
    private static final class SessionKey {
        final SecretKey key;
        final Bytes wrapped;
        final long madeNs;
        final Bytes sealingKey;
        final long id;
        int uses;

        SessionKey(SecretKey key, Bytes wrapped, long madeNs, Bytes sealingKey) {
            this.key = key;
            this.wrapped = wrapped;
            this.madeNs = madeNs;
            this.sealingKey = sealingKey;
            this.id = idOf(sealingKey);
        }
    }

    private final Context context;
    private final Map<UUID, SessionKey> byMember = new HashMap<>();
    private final Map<ByteBuffer, SecretKey> unwrapped = new HashMap<>();
    private @Nullable Cipher cipher;

    Seals(Context context) {
        this.context = context;
    }

    /** Encrypts one body. */
    final class Sealer {
        final Queue queue;
        private final Bytes path;
        private final SecretKey key;
        private final long nonce = context.random().nextLong();
        private final Encoder seal = new Encoder(512);
        private int parts;

        private Sealer(Queue queue, String path, SessionKey session) {
            this.queue = queue;
            this.path = textOf(path);
            this.key = session.key;
            seal.putLong(session.id).putBytes(session.wrapped).putLong(nonce);
        }

        /** For the next part of a large one. */
        Bytes encrypt(Bytes part) {
            return part.length() == 0 ? part : encrypt(parts++, 0, part);
        }

        Envelope finish(Envelope message) {
            Bytes body = encrypt(CLOSING, message.bodyLength(), message.inlineBody());
            return message.withSeal(seal.bytes(), body);
        }

        private Bytes encrypt(int index, int length, Bytes plain) {
            try {
                byte[] sealed = start(Cipher.ENCRYPT_MODE, key, nonce, index, length, path)
                        .doFinal(plain.array(), plain.offset(), plain.length());
                seal.putRaw(new Bytes(sealed, plain.length(), TAG_BYTES));
                return new Bytes(sealed, 0, plain.length());
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("this Java has no AES-GCM", e);
            }
        }
    }

    /** Decrypts one body. Any fault is an {@link ErrorCode#ENCRYPTION_USAGE}. */
    final class Opener {
        /** With no seal, and a small body in the clear. */
        final Envelope opened;

        private final Bytes path;
        private final SecretKey key;
        private final long nonce;
        private final Bytes tags;

        private Opener(Envelope message, String queue) {
            this.path = textOf(queue);
            int parts = message.hasSeparateBody() ? (message.bodyLength() - 1) / Protocol.BODY_PART_BYTES + 1 : 0;
            long id;
            Bytes wrapped;
            try {
                Decoder in = new Decoder(message.seal());
                id = in.getLong();
                wrapped = in.getBytes();
                nonce = in.getLong();
                tags = in.getRaw((parts + 1) * TAG_BYTES).copy();
                in.expectEnd();
            } catch (MessageQueueException garbled) {
                throw unreadable("its seal is damaged");
            }
            key = unwrap(id, wrapped);
            opened = message.withSeal(Bytes.EMPTY, decrypt(CLOSING, parts, message.bodyLength(), message.inlineBody()));
        }

        Bytes decrypt(int index, Bytes part) {
            return decrypt(index, index, 0, part);
        }

        private Bytes decrypt(int index, int tag, int length, Bytes sealed) {
            Bytes whole = new Encoder(sealed.length() + TAG_BYTES)
                    .putRaw(sealed)
                    .putRaw(new Bytes(tags.array(), tag * TAG_BYTES, TAG_BYTES))
                    .bytes();
            try {
                return Bytes.of(start(Cipher.DECRYPT_MODE, key, nonce, index, length, path)
                        .doFinal(whole.array(), 0, whole.length()));
            } catch (GeneralSecurityException altered) {
                throw unreadable("it was altered, or encrypted for another queue");
            }
        }
    }

    Sealer sealerFor(OutgoingQueue outgoing, @Nullable Member member) {
        if (member == null || member.removed()) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE,
                    "a message for " + outgoing.destination()
                            + " cannot be encrypted, as its machine is no member; let that join first");
        }
        SessionKey session = byMember.get(member.id());
        long nowNs = context.time().elapsedNs();
        if (session == null
                || ++session.uses >= MESSAGES_PER_KEY
                || nowNs - session.madeNs > KEY_LIFE_NS
                || !session.sealingKey.hasSameContent(member.sealingKey())) {
            byte[] key = new byte[KEY_BYTES];
            context.random().nextBytes(key);
            session = new SessionKey(
                    new SecretKeySpec(key, "AES"),
                    context.uplink().notary().wrap(member.sealingKey(), Bytes.of(key)),
                    nowNs,
                    member.sealingKey());
            byMember.put(member.id(), session);
        }
        return new Sealer(outgoing.queue, outgoing.pathThere(), session);
    }

    Opener open(Envelope message, String path) {
        return new Opener(message, path);
    }

    /** For when a private key has been discarded. */
    void forgetUnwrapped() {
        unwrapped.clear();
    }

    private SecretKey unwrap(long id, Bytes wrapped) {
        SecretKey known = unwrapped.get(ByteBuffer.wrap(wrapped.array(), wrapped.offset(), wrapped.length()));
        if (known != null) {
            return known;
        }
        EnterpriseChange.SealingKey pair = context.roster().sealingKeys().stream()
                .filter(each -> idOf(each.key()) == id)
                .findFirst()
                .orElseThrow(
                        () -> unreadable("it was encrypted for another machine, or for a key that has been discarded"));
        Bytes bytes = context.uplink().notary().unwrap(pair.secret(), wrapped);
        if (bytes == null || bytes.length() != KEY_BYTES) {
            throw unreadable("its seal is damaged");
        }
        if (unwrapped.size() >= UNWRAPPED_KEYS) {
            unwrapped.clear();
        }
        SecretKey key = new SecretKeySpec(bytes.toArray(), "AES");
        unwrapped.put(ByteBuffer.wrap(wrapped.toArray()), key);
        return key;
    }

    private Cipher start(int mode, SecretKey key, long nonce, int index, int length, Bytes path)
            throws GeneralSecurityException {
        cipher = cipher == null ? Cipher.getInstance("AES/GCM/NoPadding") : cipher;
        cipher.init(
                mode,
                key,
                new GCMParameterSpec(
                        TAG_BYTES * Byte.SIZE,
                        new Encoder(12).putLong(nonce).putInt(index).bytes().toArray()));
        cipher.updateAAD(new Encoder(path.length() + Integer.BYTES)
                .putInt(length)
                .putRaw(path)
                .bytes()
                .toArray());
        return cipher;
    }

    private MessageQueueException unreadable(String cause) {
        return new MessageQueueException(
                ErrorCode.ENCRYPTION_USAGE, context.state().name() + " cannot decrypt it: " + cause);
    }

    private static Bytes textOf(String path) {
        return Bytes.of(Address.fold(path).getBytes(UTF_8));
    }

    private static long idOf(Bytes sealingKey) {
        return ByteBuffer.wrap(Digests.sha256(sealingKey)).getLong();
    }
}
