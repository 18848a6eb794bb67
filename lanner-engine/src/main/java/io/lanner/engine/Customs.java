package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.DirectoryChange;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Judges the messages of one stream that comes from another machine. */
final class Customs {
    /** What a frame's signature has shown. Of two, the later one stands for both. */
    enum Proof {
        SIGNED,
        UNSIGNED,
        FORGED;

        Proof and(Proof other) {
            return compareTo(other) > 0 ? this : other;
        }
    }

    static final String TOO_LATE = "its time ran out before it reached its queue";

    private final Local local;
    private final Context context;
    private final String path;
    private final Provenance from;

    /** Most streams have one sender after another. */
    private Sender lastSender = Sender.OWNER;

    private @Nullable Caller lastCaller;

    Customs(Local local, String path, Provenance from) {
        this.local = local;
        this.context = local.context();
        this.path = path;
        this.from = from;
    }

    /** Null if it may enter. What comes back to a system queue is this machine's own, by the other's word. */
    @Nullable
    DeadLetter judge(@Nullable Queue target, Envelope message, Proof proof) {
        String here = context.state().name();
        if (target == null) {
            return new DeadLetter(Acknowledgment.BAD_DESTINATION_QUEUE, path, here + " has no queue " + path);
        }
        if (!message.sender().isShortEnough()) {
            return new DeadLetter(Acknowledgment.ACCESS_DENIED, path, "its sender's name is too long");
        }
        if (target.role != Queue.Role.ORDINARY && target.role != Queue.Role.OUTGOING) {
            return judgeReturn(target, message);
        }
        Caller sender = senderOf(message);
        try {
            if (proof == Proof.FORGED
                    || (proof == Proof.UNSIGNED && message.terms().protection().signs())) {
                throw new MessageQueueException(
                        ErrorCode.MESSAGE_NOT_AUTHENTICATED,
                        "its signature does not hold at " + here + ": it was altered or replayed on its way");
            }
            local.sending().checkArrival(sender, message, from, target);
            if (target.role == Queue.Role.OUTGOING) {
                ForeignLimits.check(message);
            }
            if (message.terms().protection().encrypts() && !message.isSealed()) {
                throw new MessageQueueException(ErrorCode.ENCRYPTION_USAGE, "it claims to be encrypted, and is not");
            }
        } catch (MessageQueueException e) {
            return refuse(message, e);
        }
        return message.express() && target.definition().transactional()
                ? new DeadLetter(
                        Acknowledgment.NOT_TRANSACTIONAL_MESSAGE,
                        path,
                        path + " on " + here + " is transactional and takes no express messages")
                : null;
    }

    private @Nullable DeadLetter judgeReturn(Queue target, Envelope message) {
        try {
            local.sending().checkReturn(from, message, target);
            return null;
        } catch (MessageQueueException e) {
            return refuse(message, e);
        }
    }

    /** Whether the queue is moving here from the stream's machine, which is then believed about the messages that it had. */
    boolean isHandingOver(@Nullable Queue target) {
        DirectoryChange.Move move = target == null ? null : arrivalOf(target);
        return move != null && context.nameOf(move.source()).equals(from.source());
    }

    /** Null unless the queue is moving here. */
    DirectoryChange.@Nullable Move arrivalOf(Queue target) {
        return context.state().moves().isEmpty() || !target.isPublic()
                ? null
                : local.gazetteer().arrivalOf(target.name());
    }

    /** For one that a relay may have kept. Both times are by its sender's clock. */
    @Nullable
    DeadLetter judgeAge(Envelope message, long committedMs, long nowMs) {
        long endMs = Heading.of(message).transitEndsMs(committedMs);
        return endMs != 0 && endMs <= nowMs ? new DeadLetter(Acknowledgment.REACH_QUEUE_TIMEOUT, path, TOO_LATE) : null;
    }

    /** For one that goes on to MSMQ: with its sender and its addresses as this machine writes them. */
    Envelope adopt(Envelope message) {
        Properties its = Properties.decode(message.properties());
        UnaryOperator<String> here = address -> address.isEmpty() ? "" : from.qualify(address);
        return message.with(
                message.terms(),
                message.sender().seenFrom(from),
                its.withQueues(here.apply(its.responseQueue()), here.apply(its.administrationQueue()))
                        .encode());
    }

    /** Null unless it has to be decrypted. */
    Seals.@Nullable Opened open(@Nullable Queue target, Envelope message) {
        return message.isSealed() && target != null && target.role == Queue.Role.ORDINARY
                ? local.seals().open(message, path)
                : null;
    }

    DeadLetter refuse(Envelope message, MessageQueueException cause) {
        if (cause.code() != ErrorCode.ACCESS_DENIED) { // The others have been recorded.
            context.office()
                    .audit(
                            AuditEvent.Kind.REFUSAL,
                            senderOf(message),
                            "",
                            "sent a message to " + path + ", and " + cause.getMessage());
        }
        return new DeadLetter(Acknowledgment.forRefusal(cause.code()), path, Texts.shown(cause.getMessage()));
    }

    private Caller senderOf(Envelope message) {
        Sender sender = message.sender();
        if (lastCaller == null
                || sender.administrator() != lastSender.administrator()
                || !sender.name().hasSameContent(lastSender.name())) {
            lastSender = new Sender(sender.name().copy(), sender.administrator());
            lastCaller = local.sending().senderOf(message, from);
        }
        return lastCaller;
    }
}
