package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Properties;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Marks;
import io.lanner.store.BodyWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a transaction's operations into its {@link Plan}, resolving and checking each. It changes no queue's messages. */
final class Planner {
    private static final int ADVANCES = 1024;

    private final LargeBodies bodies;
    private final Guard guard;
    private final Sending sending;
    private final Belongings belongings;
    private final Forwarding forwarding;
    private final Imports imports;

    Planner(Local local, Forwarding forwarding) {
        this.bodies = local.bodies();
        this.guard = local.guard();
        this.sending = local.sending();
        this.belongings = local.belongings();
        this.forwarding = forwarding;
        this.imports = local.imports();
    }

    void read(Connection connection, Plan plan, List<Operation> operations) {
        for (Operation operation : operations) {
            try {
                plan.operations++;
                read(connection, plan, operation);
                Limits.checkTransaction(Math.max(plan.operations, plan.size()));
            } catch (MessageQueueException e) {
                plan.refuse(e);
                bodies.cancel(connection, operation.upload());
            }
        }
    }

    private void read(Connection connection, Plan plan, Operation operation) {
        if (operation instanceof Operation.Send send) {
            read(connection, plan, send);
        } else if (operation instanceof Operation.Restore restore) {
            read(connection, plan, restore);
        } else if (operation instanceof Operation.Remove remove) {
            plan.add(new Plan.Removal(remove.queue(), remove.lookupId()));
        } else if (operation instanceof Operation.Dispose dispose) {
            Limits.checkLength(
                    dispose.disposal().subqueue(),
                    Address.MAX_SUBQUEUE_LENGTH,
                    "a subqueue's name",
                    ErrorCode.ILLEGAL_QUEUE_PATH_NAME);
            plan.disposals.put(new Plan.Removal(dispose.queue(), dispose.lookupId()), dispose.disposal());
            plan.forwards |= dispose.disposal().equals(Disposal.FORWARD);
        } else if (operation instanceof Operation.Put put) {
            Registry.checkSize(put, plan.puts.size());
            if (!belongings.isOwn(connection.caller, put.entry().name())) {
                guard.requireGroup(connection.caller, Trustees.ADMINISTRATORS, "change the triggers and connectors");
            }
            plan.puts.add(put);
        } else if (operation instanceof Operation.Advance advance) {
            if (plan.advances.size() >= ADVANCES) {
                throw Caps.reached(ADVANCES, "idempotency keys in a transaction", "commit in smaller steps");
            }
            Marks.Key key = forwarding.destinations.keyOf(connection.caller, advance.path(), advance.key());
            plan.advances.add(new Plan.Advance(key, advance.from(), advance.to()));
        }
    }

    private void read(Connection connection, Plan plan, Operation.Restore restore) {
        guard.requireGroup(
                connection.caller, Trustees.ADMINISTRATORS, "import messages under their own senders and times");
        Operation.Send send = restore.send();
        Envelope envelope = open(plan, send);
        Queue queue = imports.destinationOf(send.path(), envelope, restore.history());
        BodyWriter body = send.upload() == 0 ? null : bodies.take(connection, send.upload(), envelope.bodyLength());
        Plan.Send planned =
                new Plan.Send(connection.caller, queue, Heading.of(envelope), false, send.message(), body, null);
        planned.history = restore.history();
        plan.sends.add(planned);
    }

    private static Envelope open(Plan plan, Operation.Send send) {
        if (plan.refusal != null) {
            throw plan.refusal;
        }
        Envelope envelope = Envelope.decode(send.message());
        Properties.check(envelope.properties()); // Or its receiver would be the one to fail.
        if (envelope.hasSeparateBody() != (send.upload() != 0)) {
            throw Decoder.garbled("a body's length does not fit the way it was sent");
        }
        return envelope;
    }

    private void read(Connection connection, Plan plan, Operation.Send send) {
        Envelope envelope = open(plan, send);
        List<Queue> queues = forwarding.destinations.all(connection.caller, send.path());
        Caller sender = sending.senderOf(connection.caller, envelope, plan.forwards);
        sending.checkDeparture(sender, envelope, queues);
        for (Queue queue : queues) {
            Sending.checkDelivery(queue, envelope);
        }
        // A message whose administration queue has gone since can still be moved.
        if (envelope.terms().acknowledge() != 0 && !(plan.forwards && connection.caller.administers())) {
            checkAdministrationQueue(
                    sender, Properties.decode(envelope.properties()).administrationQueue());
        }
        Bytes message = send.message();
        Seals.Sealer sealer = sealerFor(connection, send.upload(), envelope, queues);
        if (sealer != null) {
            envelope = sealer.finish(envelope);
            message = envelope.encode();
        }
        if (!envelope.sender().isOwner()) {
            Envelope.stampAdministrator(message, sender.isAdministrator());
        }
        BodyWriter body = send.upload() == 0 ? null : bodies.take(connection, send.upload(), envelope.bodyLength());
        Plan.Send first =
                new Plan.Send(sender, queues.get(0), Heading.of(envelope), envelope.express(), message, body, null);
        plan.sends.add(first);
        for (int i = 1; i < queues.size(); i++) {
            plan.sends.add(
                    new Plan.Send(sender, queues.get(i), first.heading, first.express, Bytes.EMPTY, null, first));
        }
    }

    /** Turns what was sent ahead to a public queue that has moved away since to where that is now. */
    void follow(Plan plan) {
        for (int i = 0; i < plan.storedSends; i++) {
            Plan.Send send = plan.sends.get(i);
            if (send.queue.deleted && send.queue.leaving && send.history == null) {
                try {
                    send.queue = forwarding.destinations.one(send.queue.path());
                    sending.checkPassage(send.sender, send.queue);
                } catch (MessageQueueException e) {
                    plan.refuse(e);
                }
            }
        }
    }

    /** Null unless the body has to be encrypted now, or was as it came. One that stays on this machine is not. */
    private Seals.@Nullable Sealer sealerFor(Connection connection, long upload, Envelope message, List<Queue> queues) {
        boolean wanted = message.terms().protection().encrypts() && !message.isSealed();
        Queue queue = wanted ? onlyOne(queues) : queues.get(0);
        if (upload == 0) {
            return wanted ? forwarding.sealerFor(queue) : null;
        }
        Seals.Sealer used = LargeBodies.sealerOf(connection, upload);
        if (used == null ? wanted && queue.role == Queue.Role.OUTGOING : !wanted || !queue.equals(used.queue)) {
            throw Decoder.garbled("a large body was not encrypted as its message says");
        }
        return used;
    }

    /** An encrypted message's. */
    static Queue onlyOne(List<Queue> destinations) {
        if (destinations.size() > 1) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE, "a message to a list of queues cannot be encrypted; send to each");
        }
        return destinations.get(0);
    }

    private void checkAdministrationQueue(Caller sender, String path) {
        try {
            forwarding.destinations.checkWay(sender, path);
            guard.require(sender, forwarding.destinations.one(path), Rights.SEND);
        } catch (MessageQueueException e) {
            throw new MessageQueueException(e.code(), "the administration queue is unusable: " + e.getMessage(), e);
        }
    }
}
