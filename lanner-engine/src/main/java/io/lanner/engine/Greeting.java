package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.Caller;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one connection through its login: a hello, a challenge, and a proof or a secret. */
final class Greeting {
    private final Parts parts;
    private final Connection connection;
    private final @Nullable Caller vouched;
    private Request.@Nullable Hello hello;
    private @Nullable Verifier verifier;
    private Bytes exchange = Bytes.EMPTY;
    private boolean answered;

    /** Hears who it is, with the signature that its client expects; or why it is refused. */
    interface Outcome {
        void onSignedIn(Caller caller, Bytes signature);

        void onRefused(MessageQueueException cause);
    }

    /** One that its host has {@code vouched} for owes no proof. */
    Greeting(Parts parts, Connection connection, @Nullable Caller vouched) {
        this.parts = parts;
        this.connection = connection;
        this.vouched = vouched;
    }

    Reply challenge(Request.Hello request) {
        if (hello != null) {
            throw outOfTurn();
        }
        hello = request;
        Context context = parts.context();
        Bytes nonce =
                new Encoder(Protocol.NONCE_BYTES).putUuid(context.newUuid()).bytes();
        verifier = vouched != null || connection.origin.encrypted()
                ? null
                : parts.signIns().verifierOf(request.user());
        Reply.Challenge challenge = new Reply.Challenge(
                nonce,
                context.settings().port(),
                verifier == null ? Bytes.EMPTY : verifier.salt(),
                verifier == null ? 0 : verifier.iterations());
        exchange = Protocol.exchange(request, challenge);
        return challenge;
    }

    void answer(Bytes proof, Outcome outcome) {
        if (hello == null || answered) {
            throw outOfTurn();
        }
        answered = true;
        if (vouched != null) {
            outcome.onSignedIn(vouched, Bytes.EMPTY);
        } else if (verifier != null) {
            outcome.onSignedIn(
                    parts.signIns().prove(hello.user(), verifier, proof, exchange, connection.origin),
                    verifier.signature(exchange));
        } else {
            parts.signIns().signIn(hello.user(), Decoder.text(proof), connection.origin, (caller, refusal) -> {
                if (caller != null) {
                    outcome.onSignedIn(caller, Bytes.EMPTY);
                } else {
                    outcome.onRefused(Objects.requireNonNull(refusal));
                }
            });
        }
    }

    static MessageQueueException outOfTurn() {
        return new MessageQueueException(ErrorCode.ACCESS_DENIED, "a connection has to log in first");
    }
}
