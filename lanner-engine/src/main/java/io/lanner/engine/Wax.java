package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.Missive;
import io.lanner.engine.state.Member;
import java.util.UUID;

/**
 * Closes letters, so that no relay can read, alter or make one up.
 *
 * <pre>
 * the sender's signature   a seal, as in {@link Seals}   the {@link Missive}, encrypted
 * </pre>
 */
final class Wax {
    private Wax() {}

    static Bytes seal(Local local, Member to, Missive missive) {
        Context context = local.context();
        Bytes closed = local.seals().sealWhole(to, subjectOf(context.self()), FrameCarrier.encoded(missive::encode));
        Bytes signature =
                context.uplink().notary().sign(context.roster().identity().secret(), signedText(to.id(), closed));
        return new Encoder(closed.length() + 128)
                .putBytes(signature)
                .putRaw(closed)
                .bytes();
    }

    /** Throws unless it is that member's, to this machine, and unaltered. */
    static Missive open(Local local, Member from, Bytes letter) {
        Decoder in = new Decoder(letter);
        Bytes signature = in.getBytes();
        Bytes closed = in.getRest();
        if (!Arrivals.isSignedBy(
                local.context(), from, signedText(local.context().self(), closed), signature)) {
            throw new MessageQueueException(ErrorCode.MESSAGE_NOT_AUTHENTICATED, "its signature does not hold");
        }
        return Missive.decode(local.seals().openWhole(subjectOf(from.id()), closed));
    }

    /** It has the sender, or a relay could sign the ciphertext as its own. */
    private static String subjectOf(UUID from) {
        return "letter from " + from;
    }

    private static Bytes signedText(UUID to, Bytes closed) {
        return Bytes.of(
                Digests.sha256(new Encoder(32).putString("letter").putUuid(to).bytes(), closed));
    }
}
