package io.lanner;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.trigger.Action;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;

/** A trigger as the queue manager stores it. */
final class TriggerEncoding {
    private static final int RUN = 1;
    private static final int WEBHOOK = 2;

    private TriggerEncoding() {}

    static Bytes encode(Trigger trigger) {
        Encoder out = new Encoder(256)
                .putString(trigger.name())
                .putString(trigger.queue())
                .putString(trigger.processing().name());
        out.putInt(trigger.parallel())
                .putInt(trigger.retries())
                .putBoolean(trigger.halts())
                .putLong(trigger.timeout().toMillis())
                .putBoolean(trigger.enabled());
        return out.putList(trigger.rules(), TriggerEncoding::encode).bytes();
    }

    private static void encode(Rule rule, Encoder out) {
        out.putStrings(rule.conditions().stream().map(Condition::toString).toList());
        if (rule.action() instanceof Action.Run run) {
            out.putByte(RUN).putStrings(run.command());
        } else {
            out.putByte(WEBHOOK)
                    .putString(((Action.Webhook) rule.action()).url().toString());
        }
    }

    static Trigger decode(Bytes stored) {
        Decoder in = new Decoder(stored);
        return new Trigger(
                in.getString(),
                in.getString(),
                in.getEnum(Trigger.Processing.class),
                in.getInt(),
                in.getInt(),
                in.getBoolean(),
                Duration.ofMillis(in.getLong()),
                in.getBoolean(),
                in.getList(TriggerEncoding::decodeRule));
    }

    private static Rule decodeRule(Decoder in) {
        return new Rule(in.getList(each -> Condition.parse(each.getString())), decodeAction(in));
    }

    private static Action decodeAction(Decoder in) {
        int type = in.getByte();
        try {
            return switch (type) {
                case RUN -> new Action.Run(in.getList(Decoder::getString));
                case WEBHOOK -> new Action.Webhook(new URI(in.getString()));
                default -> throw Decoder.garbled("unknown action " + type);
            };
        } catch (URISyntaxException e) {
            throw Decoder.garbled("a webhook has no URL");
        }
    }
}
