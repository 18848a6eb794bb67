package io.lanner.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.gateway.Gates;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBuffer;
import org.apache.qpid.protonj2.engine.sasl.SaslOutcome;
import org.apache.qpid.protonj2.engine.sasl.SaslServerContext;
import org.apache.qpid.protonj2.engine.sasl.SaslServerListener;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.jspecify.annotations.Nullable;

/** SASL PLAIN, the only way in. */
final class SignIn implements SaslServerListener {
    private static final Symbol PLAIN = Symbol.valueOf("PLAIN");

    private final Gates gates;
    private final Consumer<Boolean> onVerdict;

    SignIn(Gates gates, Consumer<Boolean> onVerdict) {
        this.gates = gates;
        this.onVerdict = onVerdict;
    }

    @Override
    public void handleSaslHeader(SaslServerContext context, AMQPHeader header) {
        context.sendMechanisms(new Symbol[] {PLAIN});
    }

    @Override
    public void handleSaslInit(SaslServerContext context, Symbol mechanism, @Nullable ProtonBuffer response) {
        if (PLAIN.equals(mechanism) && response == null) {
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
        boolean accepted = parts.length == 3
                && (parts[0].isEmpty() || parts[0].equals(parts[1]))
                && gates.accepts(parts[1], parts[2]);
        onVerdict.accept(accepted);
        context.sendOutcome(accepted ? SaslOutcome.SASL_OK : SaslOutcome.SASL_AUTH, null);
    }
}
