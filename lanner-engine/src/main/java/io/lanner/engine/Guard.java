package io.lanner.engine;

import io.lanner.core.AccessList;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Callers;
import io.lanner.engine.access.Office;
import io.lanner.engine.state.Accounts;
import java.util.List;

/** Works out what a caller may do with a queue. A journal and a subqueue go by the list of the queue that they belong to. */
final class Guard {
    private static final Rights OF_OWNERS = Rights.GET_QUEUE_PERMISSIONS.and(Rights.CHANGE_QUEUE_PERMISSIONS);

    private static final AccessList OF_OUTGOING =
            new AccessList(Trustees.OWNER, List.of(new AccessList.Entry(Trustees.EVERYONE, Rights.SEND, Rights.NONE)));

    private static final AccessList OF_OTHERS = new AccessList(
            Trustees.OWNER,
            List.of(new AccessList.Entry(
                    Trustees.REMOTE_ADMINISTRATORS,
                    Rights.SEND.and(Rights.RECEIVE).and(Rights.DELETE_JOURNAL_MESSAGE),
                    Rights.NONE)));

    private final Office office;
    private final Callers callers;
    private final Accounts accounts;

    Guard(Office office) {
        this.office = office;
        this.callers = office.callers();
        this.accounts = office.state().accounts();
    }

    /** What a queue's list is until it is changed. */
    static AccessList defaultList(Queue queue, String creator) {
        AccessList base = queue.role == Queue.Role.OUTGOING ? OF_OUTGOING : OF_OTHERS;
        return creator.equals(Trustees.OWNER)
                ? base
                : new AccessList(creator, base.entries())
                        .with(new AccessList.Entry(creator, Rights.MANAGE, Rights.NONE));
    }

    static Rights toReceive(Queue queue) {
        return queue.role == Queue.Role.JOURNAL ? Rights.RECEIVE_JOURNAL_MESSAGE : Rights.RECEIVE;
    }

    static Rights toRead(Queue queue, Request.Read read) {
        return read.mode().locks() ? toReceive(queue) : Rights.PEEK;
    }

    AccessList listOf(Queue queue) {
        AccessList stored = accounts.listOf(queue.home().number);
        return stored != null ? stored : defaultList(queue, Trustees.OWNER);
    }

    boolean allows(Caller caller, Queue queue, Rights needed) {
        if (!callers.isCurrent(caller) || caller.administers()) {
            return caller.administers();
        }
        Queue home = queue.home();
        if (!caller.equals(home.lastCaller) || home.lastVersion != accounts.version()) {
            home.lastCaller = caller;
            home.lastVersion = accounts.version();
            home.lastRights = new Rights(
                    listed(caller, home).mask() & caller.scopeOf(home.path()).mask());
        }
        return home.lastRights.contains(needed);
    }

    void require(Caller caller, Queue queue, Rights needed) {
        if (!allows(caller, queue, needed)) {
            throw lacks(caller, needed, queue.path());
        }
    }

    /** For a queue of another machine, which has the list. */
    void requireScope(Caller caller, String standardPath, Rights needed) {
        if (!caller.scopeOf(standardPath).contains(needed)) {
            throw lacks(caller, needed, standardPath);
        }
    }

    /** For what concerns no one queue. */
    void requireGroup(Caller caller, String group, String deed) {
        if (!caller.actsAs(group)) {
            throw office.refusal(
                    caller,
                    "may not " + deed + "; that takes a member of " + group
                            + (caller.isScoped() ? ", and a token without a scope" : "")
                            + (caller.isGuest()
                                    ? ". An administrator of " + office.state().name()
                                            + " can allow it with: lanner group add "
                                            + group.substring(Trustees.GROUP.length()) + " " + caller.name()
                                    : ""));
        }
    }

    /** Whether it is told that the queue is there, and what it holds. */
    boolean shows(Caller caller, Queue queue) {
        return caller.actsAs(Trustees.MONITORS) || allows(caller, queue, Rights.GET_QUEUE_PROPERTIES);
    }

    private MessageQueueException lacks(Caller caller, Rights needed, String path) {
        return office.refusal(
                caller,
                "lacks the right " + needed + " on " + path + " at "
                        + office.state().name()
                        + (caller.scopeOf(path).contains(needed)
                                ? "; an administrator there can give it with: lanner queue grant"
                                : "; use a token whose scope has it"));
    }

    private Rights listed(Caller caller, Queue home) {
        if (caller.outranksLists()) {
            return Rights.MANAGE;
        }
        AccessList list = listOf(home);
        Rights allowed = Rights.NONE;
        Rights denied = Rights.NONE;
        for (AccessList.Entry entry : list.entries()) {
            if (caller.isCoveredBy(entry.trustee())) {
                allowed = allowed.and(entry.allowed());
                denied = denied.and(entry.denied());
            }
        }
        if (!allowed.without(denied).isEmpty() && home.role != Queue.Role.OUTGOING) {
            allowed = allowed.and(Rights.GET_QUEUE_PROPERTIES);
        }
        if (TemporaryQueue.is(home.path(), home.definition().settings())) {
            allowed = allowed.and(Rights.SEND); // Only now, so that no listing gives its name away.
        }
        return allowed.without(denied).and(list.owner().equals(caller.name()) ? OF_OWNERS : Rights.NONE);
    }
}
