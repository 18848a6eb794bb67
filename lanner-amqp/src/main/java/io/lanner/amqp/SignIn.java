package io.lanner.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Usage;
import io.lanner.net.ClientTls;
import io.netty.channel.Channel;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBuffer;
import org.apache.qpid.protonj2.engine.sasl.SaslOutcome;
import org.apache.qpid.protonj2.engine.sasl.SaslServerContext;
import org.apache.qpid.protonj2.engine.sasl.SaslServerListener;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.jspecify.annotations.Nullable;

/** SASL, the only way in: PLAIN, or EXTERNAL for a client that has shown a certificate. */
final class SignIn implements SaslServerListener {
    private static final Symbol PLAIN = Symbol.valueOf("PLAIN");
    private static final Symbol EXTERNAL = Symbol.valueOf("EXTERNAL");

    private final Conversation conversation;
    private final Channel channel;
    private final Consumer<Boolean> onVerdict;
    private Origin origin = Origin.EMBEDDED;
    private @Nullable Caller caller;
    private boolean pending;

    SignIn(Conversation conversation, Channel channel, Consumer<Boolean> onVerdict) {
        this.conversation = conversation;
        this.channel = channel;
        this.onVerdict = onVerdict;
    }

    /** Null until it has signed in. */
    @Nullable
    Caller caller() {
        return caller;
    }

    Origin origin() {
        return origin;
    }

    /** Whether its credential is being checked. */
    boolean isPending() {
        return pending;
    }

    @Override
    public void handleSaslHeader(SaslServerContext context, AMQPHeader header) {
        origin = ClientTls.originOf("amqp", channel);
        context.sendMechanisms(origin.certificate().isEmpty() ? new Symbol[] {PLAIN} : new Symbol[] {EXTERNAL, PLAIN});
    }

    @Override
    public void handleSaslInit(SaslServerContext context, Symbol mechanism, @Nullable ProtonBuffer response) {
        if (EXTERNAL.equals(mechanism)) {
            check(context, "", "");
        } else if (PLAIN.equals(mechanism) && response == null) {
            context.sendChallenge(new ProtonByteArrayBuffer(0));
        } else {
            handleSaslResponse(context, PLAIN.equals(mechanism) ? response : null);
        }
    }

    /** The response is whom to act for, the user and the password, with a NUL between each two. */
    @Override
    public void handleSaslResponse(SaslServerContext context, @Nullable ProtonBuffer response) {
        String[] parts =
                response == null ? new String[0] : response.toString(UTF_8).split("\0", -1);
        if (parts.length == 3 && (parts[0].isEmpty() || parts[0].equals(parts[1])) && !parts[2].isEmpty()) {
            check(context, parts[1], parts[2]);
        } else {
            conclude(context, SaslOutcome.SASL_AUTH);
        }
    }

    private void check(SaslServerContext context, String user, String secret) {
        pending = true;
        conversation.then(
                conversation.gates.signIn(user, secret, origin, channel.eventLoop()),
                known -> conclude(context, seat(known)),
                refusal -> conclude(
                        context,
                        refusal.code() == ErrorCode.ACCESS_DENIED ? SaslOutcome.SASL_AUTH : SaslOutcome.SASL_TEMP));
    }

    private SaslOutcome seat(Caller known) {
        try {
            known.usage().take(Usage.Of.CONNECTIONS, 1);
        } catch (MessageQueueException tooMany) {
            return SaslOutcome.SASL_TEMP;
        }
        channel.closeFuture().addListener(closed -> known.usage().add(Usage.Of.CONNECTIONS, -1));
        caller = known;
        return SaslOutcome.SASL_OK;
    }

    private void conclude(SaslServerContext context, SaslOutcome outcome) {
        pending = false;
        if (channel.isActive()) {
            context.sendOutcome(outcome, null);
            onVerdict.accept(caller != null);
        }
    }
}
