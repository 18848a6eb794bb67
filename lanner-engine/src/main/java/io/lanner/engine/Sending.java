package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Privacy;
import io.lanner.core.QueueSettings;
import io.lanner.core.Rights;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Callers;
import io.lanner.engine.access.Office;
import io.lanner.engine.state.Member;
import java.util.List;

/** Decides whether a message may go where it is addressed: when it is committed here, when it arrives, and when it is acknowledged. */
final class Sending {
    private final Office office;
    private final Callers callers;
    private final Guard guard;
    private final Catalog catalog;
    private final MachineNames names;

    Sending(Office office, Guard guard, Catalog catalog, MachineNames names) {
        this.office = office;
        this.callers = office.callers();
        this.guard = guard;
        this.catalog = catalog;
        this.names = names;
    }

    /**
     * Whom a client's message is checked as. Only an administrator who sends on a message can leave another's name on it, so
     * that a dead letter gains no rights by being sent again.
     */
    Caller senderOf(Caller caller, Envelope message, boolean sendsOn) {
        boolean own = message.sender().name().hasSameContent(caller.sender().name());
        if ((!own || message.terms().acknowledgment() != null) && !(sendsOn && caller.administers())) {
            throw office.refusal(
                    caller,
                    own
                            ? "may not send an acknowledgment; only an administrator can move one"
                            : "may not send under another's name");
        }
        return own
                ? caller
                : callers.named(message.sender().user(), message.sender().administrator());
    }

    /** Whom a stored message was sent by. */
    Caller senderOf(Envelope message, Provenance from) {
        Sender sender = message.sender().seenFrom(from);
        return callers.named(sender.user(), sender.administrator());
    }

    /** For a message that is committed here. */
    void checkDeparture(Caller sender, Envelope message, List<Queue> queues) {
        for (Queue queue : queues) {
            checkPassage(sender, queue);
            guard.require(sender, queue, Rights.SEND);
            checkProtection(queue, message.terms().protection());
            if (queue.foreign) {
                ForeignLimits.check(message);
            }
        }
        if (sender.administers()) {
            return;
        }
        if (message.terms().acknowledgment() != null) {
            return; // Its response queue is the queue manager's own word.
        }
        boolean hasArrived = !Trustees.machineOf(sender.name()).isEmpty() && !sender.isGuest();
        for (String path : responseQueues(message, Provenance.HERE)) {
            Machine other = names.otherMachineOf(path);
            if (other != null && hasArrived) {
                continue; // As when it arrived: the machine that it was sent on has checked.
            }
            if (other != null && queues.stream().allMatch(queue -> isOn(other, queue))) {
                guard.requireScope(sender, names.homePath(path), Rights.SEND); // That machine checks the rest.
            } else if (other != null || !checkResponseQueue(sender, path)) {
                requireForwarder(sender, path);
            }
        }
    }

    /** For one from MSMQ. It may ask for a reply to any machine that is no member, since it could write there itself. */
    void checkLanding(Caller sender, Envelope message, Queue queue) {
        guard.require(sender, queue, Rights.SEND);
        checkProtection(queue, message.terms().protection());
        checkDelivery(queue, message);
        for (String path : responseQueues(message, Provenance.HERE)) {
            Machine other = names.otherMachineOf(path);
            if (other == null
                    ? !checkResponseQueue(sender, path)
                    : !names.isForeign(path) && names.find(other) != null && !isOn(other, queue)) {
                requireForwarder(sender, path);
            }
        }
    }

    /** The next machine would write a guest's acknowledgments and allow its response queue with the rights of this one's owner. */
    void checkPassage(Caller sender, Queue queue) {
        if (queue.role == Queue.Role.OUTGOING && sender.isGuest() && !sender.administers()) {
            throw office.refusal(sender, "may not send to " + queue.path() + " from here; send from its own machine");
        }
    }

    /** Like {@link #checkDeparture}, for one from another machine. One that names a third party's sender takes that one's right, and the machine's own. */
    void checkArrival(Caller sender, Envelope message, Provenance from, Queue queue) {
        guard.require(sender, queue, Rights.SEND);
        String named = message.sender().isOwner() ? "" : message.sender().user();
        String machine = Trustees.machineOf(named);
        if (!machine.isEmpty()) {
            boolean ours = machine.equals(Address.fold(office.state().name()));
            guard.require(
                    callers.named(
                            ours ? Trustees.withoutMachine(named) : named,
                            message.sender().administrator()),
                    queue,
                    Rights.SEND);
        }
        checkProtection(queue, message.terms().protection());
        for (String path : responseQueues(message, from)) {
            if (names.otherMachineOf(path) == null) {
                checkResponseQueue(sender, path);
            }
        }
    }

    /**
     * For a dead letter or a journal's copy that a machine brings back. It could have made that up, and if it were sent again its
     * acknowledgments would bear a name of ours. So the machine has to be let into the administration queue itself.
     */
    void checkReturn(Provenance from, Envelope message, Queue systemQueue) {
        Caller machine = callers.visitor(from.source(), Sender.OWNER);
        guard.require(machine, systemQueue, Rights.SEND);
        String path = message.terms().acknowledge() == 0 || systemQueue.role == Queue.Role.JOURNAL
                ? ""
                : Properties.decode(message.properties()).administrationQueue();
        if (!path.isEmpty() && names.otherMachineOf(path) == null) {
            checkResponseQueue(machine, path);
        }
    }

    static void checkDelivery(Queue queue, Envelope message) {
        if (message.express() && queue.definition().transactional()) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    queue.path() + " is transactional and takes no express messages; send it as recoverable");
        }
    }

    static void checkProtection(Queue queue, Protection protection) {
        QueueSettings settings = queue.definition().settings();
        if (settings.authenticate() && !protection.signs()) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_NOT_AUTHENTICATED, queue.path() + " takes only signed messages; send it signed");
        }
        if (settings.privacy() == (protection.encrypts() ? Privacy.NONE : Privacy.BODY)) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE,
                    queue.path()
                            + (protection.encrypts()
                                    ? " takes no encrypted messages; send it plain"
                                    : " takes only encrypted messages; send it encrypted"));
        }
    }

    private static List<String> responseQueues(Envelope message, Provenance from) {
        String path = message.properties().length() == 0 ? "" : Properties.responseQueueIn(message.properties());
        return path.isEmpty() ? List.of() : Mailshots.split(from.qualify(path));
    }

    /** Whoever replies does so with its own rights. False for an address that means no queue here. */
    private boolean checkResponseQueue(Caller sender, String path) {
        Queue queue;
        try {
            queue = catalog.resolveUnlessNew(path);
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION
                    || (sender.isAdministrator() && !sender.isScoped())) {
                return false;
            }
            if (TemporaryQueue.isNamedSo(names.homePath(path))) {
                return true; // It has gone, and had been open to all.
            }
            throw office.refusal(
                    sender, "may not name the response queue " + path + ", which is not there; create it first");
        }
        if (!guard.allows(sender, queue, Rights.SEND)) {
            throw office.refusal(
                    sender,
                    "lacks the right send on the response queue " + queue.path() + " at "
                            + office.state().name() + "; name another");
        }
        return true;
    }

    private void requireForwarder(Caller sender, String responseQueue) {
        guard.requireGroup(
                sender,
                Trustees.FORWARDERS,
                "name the response queue " + responseQueue + ", whose rights cannot be checked on the way");
    }

    private boolean isOn(Machine machine, Queue queue) {
        Machine destination = queue.role == Queue.Role.OUTGOING ? names.otherMachineOf(queue.path()) : null;
        Member member = names.find(machine);
        return destination != null && member != null && member.equals(names.find(destination));
    }
}
