package io.lanner;

import io.lanner.core.directory.SiteInfo;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Reply;
import java.util.List;

/** The enterprise's sites, and the links between them. {@link Machines#setSite} fills them. Changes need no restart. */
public final class Sites {
    private final QueueManager manager;

    Sites(QueueManager manager) {
        this.manager = manager;
    }

    /** Sorted by name. A name has no letter case. */
    public List<SiteInfo> list() {
        return Pages.all(
                SiteInfo::name,
                after -> manager.session
                        .call(new DirectoryRequest.ListSites(after), DirectoryReply.Sites.class)
                        .sites());
    }

    public void add(String name) {
        amend(new Amendment.SetSite(name, true));
    }

    /** With its links. It has to have no machines. */
    public void remove(String name) {
        amend(new Amendment.SetSite(name, false));
    }

    /** Links two sites, or changes the cost of their link. A cost is from 1 to {@link SiteLink#HIGHEST_COST}. */
    public void link(String one, String other, int cost) {
        amend(new Amendment.LinkSites(new SiteLink(one, other, cost)));
    }

    public void unlink(String one, String other) {
        amend(new Amendment.UnlinkSites(one, other));
    }

    private void amend(Amendment amendment) {
        manager.session.call(amendment, Reply.Done.class);
    }
}
