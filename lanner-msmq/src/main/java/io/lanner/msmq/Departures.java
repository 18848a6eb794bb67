package io.lanner.msmq;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Terms;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.foreign.Departure;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.lanner.msmq.model.MsmqMessage.Times;
import org.jspecify.annotations.Nullable;

/** Turns Lanner's messages into MSMQ's, or throws a {@link MalformedException}. */
public final class Departures {
    /** Windows names it even where nothing is signed. */
    private static final int SHA_1 = 0x8004;

    private final Names names;

    Departures(Names names) {
        this.names = names;
    }

    /** That protocol has no answer that refuses a message, so one that asks for no acknowledgment is made to ask for that. */
    public MsmqMessage forBinary(Departure departure, String destination) {
        Terms terms = departure.message().terms();
        boolean wantsReturn = departure.slot() == null
                && terms.acknowledge() == 0
                && terms.acknowledgment() == null
                && terms.deadLetters() != Terms.DeadLetters.NEVER
                && Properties.decode(departure.message().properties())
                        .administrationQueue()
                        .isEmpty();
        return translate(departure, destination, false, wantsReturn);
    }

    public MsmqMessage forSrmp(Departure departure, String destination) {
        return translate(departure, destination, true, false);
    }

    /** The URL at which SRMP reaches a queue of this machine's. */
    public String urlOf(String path) {
        return names.formatNameOf(path, true).substring("DIRECT=".length());
    }

    private MsmqMessage translate(Departure departure, String destination, boolean asUrls, boolean wantsReturn) {
        Envelope message = departure.message();
        Terms terms = message.terms();
        Properties its = Properties.decode(message.properties());
        boolean keepsFailures = terms.deadLetters() != Terms.DeadLetters.NEVER;
        MsmqMessage.Transactional transactional = departure.slot() == null
                ? null
                : new MsmqMessage.Transactional(
                        departure.slot(),
                        Math.floorMod(message.transaction(), MsmqMessage.Transactional.NUMBERS),
                        keepsFailures || terms.journal());
        try {
            return new MsmqMessage(
                    departure.id(),
                    timesOf(departure),
                    new MsmqMessage.Handling(
                            transactional == null ? message.priority() : 0,
                            transactional != null || !message.express(),
                            terms.journal(),
                            // In SRMP nothing else asks for a final acknowledgment.
                            keepsFailures || (asUrls && transactional != null && terms.journal()),
                            wantsReturn ? AcknowledgeType.NEGATIVE_ARRIVAL.bit() : terms.acknowledge()),
                    new MsmqMessage.Queues(
                            names.formatNameOf(destination, false),
                            names.formatNameOf(wantsReturn ? Border.RETURNS : its.administrationQueue(), asUrls),
                            names.formatNameOf(its.responseQueue(), asUrls)),
                    new MsmqMessage.Content(
                            its.label(),
                            terms.acknowledgment() == null
                                    ? MsmqMessage.Content.NORMAL
                                    : terms.acknowledgment().number(),
                            its.correlationId().isEmpty() ? MsmqMessage.NO_ID : MessageId.parse(its.correlationId()),
                            its.bodyType(),
                            its.appSpecific(),
                            terms.acknowledgment() == null ? SHA_1 : 0,
                            its.extension(),
                            departure.body()),
                    transactional);
        } catch (MessageQueueException e) {
            throw new MalformedException(e.getMessage());
        }
    }

    /** The time to reach the queue has been checked here. MSMQ would drop a late repeat without a word, and wait for it ever after. */
    private static Times timesOf(Departure departure) {
        long sent = Math.max(0, Math.min(departure.message().sentMs(), System.currentTimeMillis())) / 1000;
        long toBeReceived =
                departure.expiresMs() == 0 ? Times.UNLIMITED : Math.max(0, (departure.expiresMs() + 999) / 1000 - sent);
        return new Times(sent, Times.UNLIMITED, Math.min(toBeReceived, Times.UNLIMITED));
    }

    /** Null unless it is a final acknowledgment. Only the engine and administrators can send acknowledgments. */
    public static @Nullable ReturnSlip slipOf(Departure departure) {
        Envelope message = departure.message();
        return message.terms().acknowledgment() == null
                ? null
                : ReturnSlip.in(Properties.decode(message.properties()).original());
    }

    public static DeadLetter refusal(String destination, @Nullable String why) {
        return new DeadLetter(Acknowledgment.BAD_DESTINATION_QUEUE, destination, String.valueOf(why));
    }
}
