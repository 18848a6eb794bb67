package io.lanner;

import io.lanner.core.address.Address;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Reply;
import java.util.List;

/**
 * Names for several queues. A send to {@code List:NAME} reaches each queue once, however it is nested, under one id and in the
 * sender's transaction. A machine that belongs to no enterprise keeps lists of its own.
 */
public final class DistributionLists {
    private final QueueManager manager;

    DistributionLists(QueueManager manager) {
        this.manager = manager;
    }

    /** Sorted by name. */
    public List<DistributionListInfo> list() {
        return Pages.all(
                DistributionListInfo::name,
                after -> manager.session
                        .call(new DirectoryRequest.ListLists(after), DirectoryReply.Lists.class)
                        .lists());
    }

    /** Returns where to send to it. */
    public MessageQueue create(String name) {
        amend(new Amendment.SetList(name, true));
        return manager.queue(new Address.NamedList(name).toString());
    }

    /** It leaves the lists that it is in, too. */
    public void delete(String name) {
        amend(new Amendment.SetList(name, false));
    }

    /** The member is the address of a public or a private queue, or of another list. */
    public void add(String list, String member) {
        amend(new Amendment.SetListMember(list, member, true));
    }

    public void remove(String list, String member) {
        amend(new Amendment.SetListMember(list, member, false));
    }

    private void amend(Amendment amendment) {
        manager.session.call(amendment, Reply.Done.class);
    }
}
