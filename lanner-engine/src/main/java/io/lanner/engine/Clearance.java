package io.lanner.engine;

import io.lanner.core.QueueSettings;
import io.lanner.core.Rights;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Branch;
import io.lanner.engine.state.State;

/**
 * Says what each request takes, and refuses it to anybody else. Every request of every interface passes here, and one that
 * is not named here takes an administrator. A transaction's operations are judged one by one: see {@link Sending}.
 */
final class Clearance {
    private final Office office;
    private final Guard guard;
    private final Catalog catalog;
    private final MachineNames names;
    private final Forwarding forwarding;
    private final Belongings belongings;

    Clearance(Local local, Forwarding forwarding) {
        this.office = local.context().office();
        this.guard = local.guard();
        this.catalog = local.catalog();
        this.names = local.names();
        this.belongings = local.belongings();
        this.forwarding = forwarding;
    }

    void check(Caller caller, Request request) {
        if (!caller.administers() && !isOpen(request) && !checkQueue(caller, request) && !checkOwn(caller, request)) {
            guard.requireGroup(caller, groupFor(request), Deeds.of(request));
        }
    }

    /** These show only what is public or the caller's, or undo only what is the caller's. */
    private static boolean isOpen(Request request) {
        return request instanceof Request.GetStatus
                || request instanceof OperatorRequest.Measure
                || request instanceof Request.Abort
                || request instanceof Request.ListPrepared
                || request instanceof AccessRequest.ListUsers
                || request instanceof AccessRequest.ListTokens
                || request instanceof DirectoryRequest.FindQueues
                || request instanceof DirectoryRequest.Locate
                || (request instanceof Request.Exclusive exclusive && !exclusive.held());
    }

    private static String groupFor(Request request) {
        if (request instanceof Request.CreateQueue) {
            return Trustees.CREATORS;
        }
        return request instanceof EnterpriseRequest.ListMachines
                        || request instanceof EnterpriseRequest.ListOutgoing
                        || Deeds.showsDirectory(request)
                ? Trustees.MONITORS
                : Trustees.ADMINISTRATORS;
    }

    /** False if no queue's list decides it. */
    private boolean checkQueue(Caller caller, Request request) {
        if (request instanceof Request.Read read && read.selector() instanceof Selector.Outgoing) {
            guard.require(caller, forwarding.destinations.existing(read.path()).queue, Rights.PEEK);
        } else if (request instanceof Request.Read read) {
            require(caller, read.path(), read.mode().locks() ? Rights.RECEIVE : Rights.PEEK);
        } else if (request instanceof Request.ReadBody read) {
            // Another machine checks for its own queues.
            Queue queue = catalog.findAny(read.queue());
            if (queue != null) {
                guard.require(caller, queue, Rights.PEEK);
            }
        } else if (request instanceof Request.Exclusive exclusive) {
            require(caller, exclusive.path(), Rights.RECEIVE);
        } else if (request instanceof Request.DescribeQueue describe) {
            if (!caller.actsAs(Trustees.MONITORS)) {
                require(caller, describe.path(), Rights.GET_QUEUE_PROPERTIES);
            }
        } else if (request instanceof Request.ListQueues list) {
            // The page has only what the caller may see, but another machine does not know of its scope.
            return !caller.isScoped() || names.isThisMachine(Addresses.parse(list.machine()));
        } else if (request instanceof Request.CreateQueue create) {
            return checkCreate(caller, create);
        } else if (request instanceof Request.UpdateQueue update) {
            require(caller, update.path(), Rights.SET_QUEUE_PROPERTIES);
            if (update.options().category().isPresent()
                    && TemporaryQueue.isNamedSo(catalog.resolve(update.path()).path())) {
                guard.requireGroup(caller, Trustees.CREATORS, "make a temporary queue last");
            }
        } else if (request instanceof Request.DeleteQueue delete) {
            require(caller, delete.path(), Rights.DELETE_QUEUE);
        } else if (request instanceof Request.PurgeQueue purge) {
            require(caller, purge.path(), Rights.DELETE_MESSAGE);
        } else if (request instanceof Request.PurgeOutgoing purge) {
            guard.require(caller, forwarding.destinations.existing(purge.path()).queue, Rights.DELETE_MESSAGE);
        } else if (request instanceof Request.GetMark mark) {
            forwarding.destinations.keyOf(caller, mark.path(), mark.key());
        } else if (request instanceof EnterpriseRequest.CheckDestination check && !check.joinsLater()) {
            forwarding
                    .destinations
                    .all(caller, check.path())
                    .forEach(queue -> guard.require(caller, queue, Rights.SEND));
        } else if (request instanceof AccessRequest.GetList get) {
            requireOfList(caller, get.path(), get.outgoing(), Rights.GET_QUEUE_PERMISSIONS);
        } else if (request instanceof AccessRequest.EditList edit) {
            boolean owns = edit.edit() == AccessRequest.EditList.Edit.OWN;
            requireOfList(
                    caller,
                    edit.path(),
                    edit.outgoing(),
                    owns ? Rights.TAKE_QUEUE_OWNERSHIP : Rights.CHANGE_QUEUE_PERMISSIONS);
        } else {
            return false;
        }
        return true;
    }

    /** A program that only makes sure of its queue needs no right to create one. */
    private boolean checkCreate(Caller caller, Request.CreateQueue create) {
        String path = catalog.pathToCreate(create.path());
        Queue existing = catalog.findByPath(path);
        if (existing != null) {
            require(caller, path, Rights.GET_QUEUE_PROPERTIES);
            return true;
        }
        catalog.checkRoomForUsers();
        return TemporaryQueue.is(path, create.options().applyTo(QueueSettings.DEFAULTS))
                && caller.scopeOf(path).equals(Rights.MANAGE);
    }

    /** Whether it concerns only the caller's own things. A token cannot make the credential that would outlive it. */
    private boolean checkOwn(Caller caller, Request request) {
        State state = office.state();
        if (request instanceof Request.Decide decide) {
            Branch branch = state.branches().get(decide.xid());
            return !decide.decision().isForced() && (branch == null || belongings.isOwn(caller, branch));
        } else if (request instanceof Request.ListEntries list) {
            return belongings.isOwn(caller, list.prefix());
        } else if (request instanceof AccessRequest.RevokeToken revoke) {
            AccessChange.ServiceToken token = state.accounts().tokens().get(Trustees.checkName(revoke.name()));
            return token != null && !caller.isScoped() && token.info().user().equals(caller.name());
        }
        Request change = request instanceof Amendment.Account account ? account.change() : request;
        String user = change instanceof AccessRequest.SetPassword set
                ? set.name()
                : request instanceof AccessRequest.CreateToken create ? create.user() : null;
        return user != null && !caller.usesToken() && Trustees.checkUser(user).equals(caller.name());
    }

    private void requireOfList(Caller caller, String path, boolean outgoing, Rights needed) {
        guard.require(
                caller,
                outgoing ? forwarding.destinations.existing(path).queue : catalog.resolveUnlessNew(path),
                needed);
    }

    private void require(Caller caller, String path, Rights ofMessages) {
        if (names.otherMachineOf(path) == null) {
            Queue queue = catalog.resolveUnlessNew(path);
            guard.require(caller, queue, forJournals(ofMessages, queue.role == Queue.Role.JOURNAL));
        } else if (caller.isScoped()) {
            boolean journal = names.locate(path).toString().endsWith(Catalog.JOURNAL_SUFFIX);
            guard.requireScope(caller, names.homePath(path), forJournals(ofMessages, journal));
        }
    }

    private static Rights forJournals(Rights needed, boolean journal) {
        return journal && needed.contains(Rights.DELETE_MESSAGE)
                ? needed.without(Rights.DELETE_MESSAGE).and(Rights.DELETE_JOURNAL_MESSAGE)
                : needed;
    }
}
