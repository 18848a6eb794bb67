package io.lanner.engine;

import io.lanner.core.Rights;
import io.lanner.core.wire.Entry;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Branch;
import io.lanner.engine.state.Roster;

/** Says which prepared transactions and watchers' places are a caller's own. A token's scope has to cover their queues. */
final class Belongings {
    private final Roster roster;
    private final Catalog catalog;
    private final MachineNames names;

    Belongings(Roster roster, Catalog catalog, MachineNames names) {
        this.roster = roster;
        this.catalog = catalog;
        this.names = names;
    }

    boolean isOwn(Caller caller, Branch branch) {
        return branch.user().equals(caller.name()) && (!caller.isScoped() || isCovered(caller, branch));
    }

    /** For an {@link Entry}'s name. */
    boolean isOwn(Caller caller, String name) {
        String prefix = Entry.prefixOf(caller.name()) + Entry.PLACE;
        if (!name.startsWith(prefix) || !caller.isScoped()) {
            return name.startsWith(prefix);
        }
        int path = name.indexOf('/', prefix.length()) + 1;
        return path > 0 && caller.scopeOf(names.homePath(name.substring(path))).contains(Rights.PEEK);
    }

    private boolean isCovered(Caller caller, Branch branch) {
        return branch.sends().stream().allMatch(send -> covers(caller, send.queue(), false))
                && branch.removals().stream().allMatch(removal -> covers(caller, removal.queue(), true))
                && branch.debts().stream()
                        .map(Branch.Debt::member)
                        .distinct()
                        .map(roster::member)
                        .allMatch(member -> member != null && caller.scopeReceivesOn(member.name()));
    }

    private boolean covers(Caller caller, int number, boolean receives) {
        Queue queue = catalog.findAny(number);
        return queue == null
                || caller.scopeOf(queue.home().path()).contains(receives ? Guard.toReceive(queue) : Rights.SEND);
    }
}
