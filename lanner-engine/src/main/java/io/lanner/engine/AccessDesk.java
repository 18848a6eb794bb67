package io.lanner.engine;

import io.lanner.core.AccessList;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Office;
import io.lanner.engine.access.People;
import io.lanner.engine.access.Tokens;
import io.lanner.engine.access.TrusteeNames;
import io.lanner.engine.state.AccessChange;

/** Carries out requests about users, groups, tokens and access lists, once they have been cleared. */
final class AccessDesk {
    private static final int ENTRIES = 1024;

    private final Local local;
    private final Forwarding forwarding;
    private final People people;
    private final Tokens tokens;
    private final TrusteeNames trustees;

    AccessDesk(Local local, Forwarding forwarding) {
        Office office = local.context().office();
        this.local = local;
        this.forwarding = forwarding;
        this.people = new People(office, office.journal()::apply);
        this.tokens = new Tokens(office);
        this.trustees = new TrusteeNames(office.state());
    }

    Reply handle(Caller caller, AccessRequest request) {
        if (request instanceof AccessRequest.GetList get) {
            return new Reply.Permissions(local.guard()
                    .listOf(
                            get.outgoing()
                                    ? forwarding.destinations.existing(get.path()).queue
                                    : local.catalog().resolve(get.path())));
        } else if (request instanceof AccessRequest.ListUsers list) {
            return people.users.list(caller, list.after());
        } else if (request instanceof AccessRequest.ListGroups list) {
            return people.groups.list(list.skip());
        } else if (request instanceof AccessRequest.ListTokens list) {
            return tokens.list(caller, list.after());
        }
        change(request);
        return Reply.DONE;
    }

    private void change(AccessRequest request) {
        if (request instanceof AccessRequest.Change change && change.isEnterprises()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "the enterprise's users and groups are changed by amending the directory");
        } else if (request instanceof AccessRequest.CreateToken create) {
            tokens.create(create, this::scopedPath);
        } else if (request instanceof AccessRequest.RevokeToken revoke) {
            tokens.revoke(revoke.name());
        } else if (!people.change(request)) {
            edit((AccessRequest.EditList) request);
        }
    }

    private String scopedPath(String typed) {
        String path = local.names().homePath(typed);
        if (Address.parse(typed) instanceof Address.Named named && (named.subqueue() != null || named.journal())) {
            throw noListOfItsOwn(typed, path);
        }
        return path;
    }

    private void edit(AccessRequest.EditList request) {
        Queue queue = request.outgoing()
                ? forwarding.destinations.outgoing(request.path())
                : local.catalog().resolve(request.path());
        if (!queue.equals(queue.home())) {
            throw noListOfItsOwn(queue.path(), queue.home().path());
        }
        AccessList old = local.guard().listOf(queue);
        AccessList list = request.edit() == AccessRequest.EditList.Edit.RESET
                ? Guard.defaultList(queue, old.owner())
                : edited(old, request);
        if (list.entries().size() > ENTRIES) {
            throw Caps.reached(ENTRIES, "entries in an access list", "use groups");
        }
        local.context().journal().apply(new AccessChange.Listed(queue.number, list));
    }

    private AccessList edited(AccessList list, AccessRequest.EditList request) {
        Rights rights = request.rights();
        String trustee = trustees.resolve(
                request.trustee(),
                name -> list.entries().stream()
                        .anyMatch(entry -> entry.trustee().equals(name)));
        if (trustee.startsWith(Trustees.LDAP_GROUP)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "add the directory's group to one of this machine's, and name that");
        }
        AccessList.Entry old = list.entryOf(trustee);
        return switch (request.edit()) {
            case ALLOW -> list.with(new AccessList.Entry(trustee, old.allowed().and(rights), old.denied()));
            case DENY ->
                list.with(new AccessList.Entry(
                        trustee, old.allowed(), old.denied().and(rights)));
            case SET -> list.with(new AccessList.Entry(trustee, rights, Rights.NONE));
            case REVOKE ->
                list.with(new AccessList.Entry(
                        trustee, old.allowed().without(rights), old.denied().without(rights)));
            default -> new AccessList(checkOwner(trustee), list.entries());
        };
    }

    private String checkOwner(String trustee) {
        if (!trustee.equals(Trustees.OWNER)
                && !local.context().state().accounts().users().containsKey(trustee)) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "only a user of this machine can own a queue");
        }
        return trustee;
    }

    /** Acting on its queue instead would give more than was asked. */
    private static MessageQueueException noListOfItsOwn(String path, String home) {
        return new MessageQueueException(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION, path + " has the rights of " + home + "; name that");
    }
}
