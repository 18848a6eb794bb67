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
import java.util.Optional;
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
 * A part's IV is the nonce and its index. The closing tag covers the length, and a small body. Every tag covers the queue's path, so nobody can have ciphertext opened by sending it to a queue that they may read. The wrapped key is
 * bound to the path too, so the machine can give it to the queue's next machine and give away nothing else.
 */
final class Seals {
    private static final int KEY_BYTES = 32;
    private static final int TAG_BYTES = 16;
    private static final int CLOSING = -1;
    private static final int MESSAGES_PER_KEY = 65_536;
    private static final long KEY_LIFE_NS = Duration.ofHours(1).toNanos();
    private static final int REMEMBERED_KEYS = 4096;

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

    private record Subject(UUID member, String path) {}

    private final Context context;
    private final Map<Subject, SessionKey> bySubject = new HashMap<>();
    private final Map<ByteBuffer, SecretKey> unwrapped = new HashMap<>();
    private @Nullable Cipher cipher;

    Seals(Context context) {
        this.context = context;
    }

    /** Encrypts one body. */
    final class Sealer {
        final @Nullable Queue queue;
        private final Bytes path;
        private final SecretKey key;
        private final long nonce = context.random().nextLong();
        private final Encoder seal = new Encoder(512);
        private int parts;

        private Sealer(@Nullable Queue queue, String path, SessionKey session) {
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

        private final Bytes path;
        private final SecretKey key;
        private final long nonce;
        private final Bytes tags;

        private Opener(Bytes seal, int parts, String queue) {
            this.path = textOf(queue);
            long id;
            Bytes wrapped;
            try {
                Decoder in = new Decoder(seal);
                id = in.getLong();
                wrapped = in.getBytes();
                nonce = in.getLong();
                tags = in.getRaw((parts + 1) * TAG_BYTES).copy();
                in.expectEnd();
            } catch (MessageQueueException garbled) {
                throw unreadable("its seal is damaged");
            }
            key = unwrap(id, wrapped, queue);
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

    /** A message with no seal and a small body in the clear, and what decrypts the parts of a large one. */
    record Opened(Envelope message, Opener opener) {}

    Sealer sealerFor(OutgoingQueue outgoing, @Nullable Member member) {
        if (member == null || member.removed()) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE,
                    "a message for " + outgoing.destination()
                            + " cannot be encrypted, as its machine is no member; let that join first");
        }
        return new Sealer(outgoing.queue, outgoing.pathThere(), sessionFor(member, outgoing.pathThere()));
    }

    /** For bytes that are no message. The subject stands for the path. */
    Bytes sealWhole(Member member, String subject, Bytes plain) {
        Sealer sealer = new Sealer(null, subject, sessionFor(member, subject));
        Bytes sealed = sealer.encrypt(CLOSING, plain.length(), plain);
        return new Encoder(sealed.length() + 1024)
                .putBytes(sealer.seal.bytes())
                .putRaw(sealed)
                .bytes();
    }

    Bytes openWhole(String subject, Bytes closed) {
        Decoder in = new Decoder(closed);
        Opener opener = new Opener(in.getBytes(), 0, subject);
        Bytes sealed = in.getRest();
        return opener.decrypt(CLOSING, 0, sealed.length(), sealed);
    }

    private SessionKey sessionFor(Member member, String path) {
        Subject subject = new Subject(member.id(), Address.fold(path));
        Bytes sealingKey = member.keys().sealingKey();
        SessionKey session = bySubject.get(subject);
        long nowNs = context.time().elapsedNs();
        if (session == null
                || ++session.uses >= MESSAGES_PER_KEY
                || nowNs - session.madeNs > KEY_LIFE_NS
                || !session.sealingKey.hasSameContent(sealingKey)) {
            byte[] key = new byte[KEY_BYTES];
            context.random().nextBytes(key);
            session = new SessionKey(
                    new SecretKeySpec(key, "AES"),
                    context.uplink().notary().wrap(sealingKey, bound(Bytes.of(key), path)),
                    nowNs,
                    sealingKey);
            if (bySubject.size() >= REMEMBERED_KEYS) {
                bySubject.clear();
            }
            bySubject.put(subject, session);
        }
        return session;
    }

    Opened open(Envelope message, String path) {
        int parts = message.hasSeparateBody() ? (message.bodyLength() - 1) / Protocol.BODY_PART_BYTES + 1 : 0;
        Opener opener = new Opener(message.seal(), parts, path);
        return new Opened(
                message.withSeal(
                        Bytes.EMPTY, opener.decrypt(CLOSING, parts, message.bodyLength(), message.inlineBody())),
                opener);
    }

    /** The start of a seal that was made for another machine's key, and whose key has not been {@link #lend lent}; or null. */
    @Nullable
    Bytes foreignKeyOf(Envelope message) {
        try {
            Decoder in = new Decoder(message.seal());
            long id = in.getLong();
            Bytes wrapped = in.getBytes();
            return unwrapped.containsKey(bufferOf(wrapped)) || pairWithId(id).isPresent()
                    ? null
                    : new Encoder(512).putLong(id).putBytes(wrapped).bytes();
        } catch (MessageQueueException garbled) {
            return null;
        }
    }

    /** For the next machine of the queue at that path. Empty unless it was wrapped for this machine and that path. */
    Bytes lend(Bytes foreignKey, String path) {
        try {
            Decoder in = new Decoder(foreignKey);
            return Bytes.of(unwrapAnew(in.getLong(), in.getBytes(), path).getEncoded());
        } catch (MessageQueueException notOurs) {
            return Bytes.EMPTY;
        }
    }

    /** Says whether it is a key. */
    boolean borrow(Bytes foreignKey, Bytes key) {
        if (key.length() == KEY_BYTES) {
            Decoder in = new Decoder(foreignKey);
            in.getLong();
            remember(in.getBytes(), new SecretKeySpec(key.toArray(), "AES"));
        }
        return key.length() == KEY_BYTES;
    }

    /** For a key that is to be listed. Other machines seal letters with it where a failure would stop them. */
    static void checkUsable(Context context, Bytes sealingKey) {
        context.uplink().notary().wrap(sealingKey, bound(Bytes.of(new byte[KEY_BYTES]), ""));
    }

    /** For when a private key has been discarded. */
    void forgetUnwrapped() {
        unwrapped.clear();
    }

    private SecretKey unwrap(long id, Bytes wrapped, String path) {
        SecretKey known = unwrapped.get(bufferOf(wrapped));
        return known != null ? known : remember(wrapped, unwrapAnew(id, wrapped, path));
    }

    private SecretKey unwrapAnew(long id, Bytes wrapped, String path) {
        EnterpriseChange.SealingKey pair = pairWithId(id)
                .orElseThrow(
                        () -> unreadable("it was encrypted for another machine, or for a key that has been discarded"));
        Bytes bytes = context.uplink().notary().unwrap(pair.secret(), wrapped);
        if (bytes == null || bytes.length() < KEY_BYTES) {
            throw unreadable("its seal is damaged");
        }
        Bytes key = new Bytes(bytes.array(), bytes.offset(), KEY_BYTES);
        if (!bytes.hasSameContent(bound(key, path))) {
            throw unreadable("it was altered, or encrypted for another queue");
        }
        return new SecretKeySpec(key.toArray(), "AES");
    }

    private Optional<EnterpriseChange.SealingKey> pairWithId(long id) {
        return context.roster().sealingKeys().stream()
                .filter(each -> idOf(each.key()) == id)
                .findFirst();
    }

    private SecretKey remember(Bytes wrapped, SecretKey key) {
        if (unwrapped.size() >= REMEMBERED_KEYS) {
            unwrapped.clear();
        }
        unwrapped.put(bufferOf(wrapped.copy()), key);
        return key;
    }

    private static Bytes bound(Bytes key, String path) {
        return new Encoder(2 * KEY_BYTES)
                .putRaw(key)
                .putRaw(Bytes.of(Digests.sha256(textOf(path))))
                .bytes();
    }

    private static ByteBuffer bufferOf(Bytes bytes) {
        return ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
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
