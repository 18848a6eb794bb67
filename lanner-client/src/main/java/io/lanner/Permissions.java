package io.lanner;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.AccessRequest.EditList.Edit;
import io.lanner.core.wire.Reply;

/**
 * One queue's access list, which also holds for its journal and its subqueues. A change holds at once, for open connections
 * too. A trustee is a user, a group or a machine, as {@link io.lanner.core.Trustees} describes it; its prefix can be left out where that is
 * not ambiguous. For another machine's queue, write it as that machine would.
 */
public final class Permissions {
    private final QueueManager manager;
    private final String path;
    private final boolean outgoing;

    Permissions(QueueManager manager, String path, boolean outgoing) {
        this.manager = manager;
        this.path = path;
        this.outgoing = outgoing;
    }

    public AccessList list() {
        return manager.manage(path, there -> new AccessRequest.GetList(there, outgoing), Reply.Permissions.class)
                .list();
    }

    /** Adds to what it is allowed. A denial stays. */
    public void allow(String trustee, Rights rights) {
        edit(Edit.ALLOW, trustee, rights);
    }

    /** Beats whatever any entry allows. */
    public void deny(String trustee, Rights rights) {
        edit(Edit.DENY, trustee, rights);
    }

    /** Allows it exactly those, and denies it none. */
    public void set(String trustee, Rights rights) {
        edit(Edit.SET, trustee, rights);
    }

    /** Removes its entry. It keeps what it has through a group. */
    public void revoke(String trustee) {
        revoke(trustee, Rights.MANAGE);
    }

    /** Removes those from its entry, whether they were allowed or denied. */
    public void revoke(String trustee, Rights rights) {
        edit(Edit.REVOKE, trustee, rights);
    }

    /** Gives the queue the list that it would have if its owner had just made it. */
    public void reset() {
        edit(Edit.RESET, "", Rights.NONE);
    }

    public void setOwner(String user) {
        edit(Edit.OWN, user, Rights.NONE);
    }

    private void edit(Edit edit, String trustee, Rights rights) {
        manager.manage(
                path, there -> new AccessRequest.EditList(there, outgoing, edit, trustee, rights), Reply.Done.class);
    }
}
