package io.lanner.engine;

import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Sender;
import io.lanner.engine.link.Uplink;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.State;
import io.lanner.fuzz.RoundTrip;
import io.lanner.fuzz.Subject;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Random;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An encrypted message on arrival. The seed follows the format that {@link Seals} describes, not its code. */
public final class SealSubject {
    private static final String QUEUE = "./private$/orders";
    private static final byte[] BODY = "one order".getBytes(UTF_8);
    private static final Bytes SEALING_KEY = Bytes.of(new byte[8]);
    private static final SimulatedNotary NOTARY = new SimulatedNotary(new Random(0));

    private SealSubject() {}

    public static Subject subject() {
        State state = Recording.emptyState();
        new EnterpriseChange.SealingKey(SEALING_KEY, SEALING_KEY).applyTo(state);
        Seals seals = new Seals(
                new Context(null, null, state, null, null, null, new Uplink(null, NOTARY, false), null, null));
        return Subject.ofBytes("Seals", input -> opens(seals, input), () -> Stream.of(seed()));
    }

    private static boolean opens(Seals seals, byte[] input) {
        try {
            same(
                    BODY,
                    seals.open(Envelope.decode(Bytes.of(input)), QUEUE)
                            .message()
                            .inlineBody()
                            .toArray());
            return true;
        } catch (MessageQueueException e) {
            return refused(e);
        }
    }

    private static byte[] seed() {
        byte[] key = new byte[32];
        byte[] sealed;
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    new GCMParameterSpec(
                            128,
                            RoundTrip.encoded(iv -> iv.putLong(7).putInt(-1)).toArray()));
            cipher.updateAAD(RoundTrip.encoded(out -> out.putInt(BODY.length).putRaw(Bytes.of(QUEUE.getBytes(UTF_8))))
                    .toArray());
            sealed = cipher.doFinal(BODY);
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
        Bytes seal = RoundTrip.encoded(out -> out.putLong(
                        ByteBuffer.wrap(Digests.sha256(SEALING_KEY)).getLong())
                .putBytes(NOTARY.wrap(
                        SEALING_KEY,
                        RoundTrip.encoded(both -> both.putRaw(Bytes.of(key))
                                .putRaw(Bytes.of(Digests.sha256(Bytes.of(QUEUE.getBytes(UTF_8))))))))
                .putLong(7)
                .putRaw(new Bytes(sealed, BODY.length, 16)));
        return new Envelope(
                        Samples.id(1),
                        0,
                        3,
                        false,
                        0,
                        MeddlingTest.terms(Protection.ENCRYPTED),
                        Sender.of("a/alice", false),
                        seal,
                        BODY.length,
                        Samples.properties("", ""),
                        new Bytes(sealed, 0, BODY.length))
                .encode()
                .toArray();
    }
}
