package io.lanner;

import io.lanner.core.OutgoingInfo;
import io.lanner.core.address.Address;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.List;
import java.util.stream.Stream;

/** The queues in which messages wait for other machines. Each is named by the address that its messages were sent to. */
public final class Outgoing {
    private final QueueManager manager;

    Outgoing(QueueManager manager) {
        this.manager = manager;
    }

    /** Sorted by path. */
    public List<OutgoingInfo> list() {
        return Pages.all(
                OutgoingInfo::path,
                after -> manager.session
                        .call(new EnterpriseRequest.ListOutgoing(after), Reply.Outgoing.class)
                        .queues());
    }

    /** Holds its messages back, across restarts too. Sends are still taken. */
    public void pause(String address) {
        run(new EnterpriseRequest.Pause(standard(address), true));
    }

    /** Lets them go, tries their machine at once, and clears a reported {@link OutgoingInfo#loss}. */
    public void resume(String address) {
        run(new EnterpriseRequest.Pause(standard(address), false));
    }

    /** The waiting messages that have been transmitted, so that their destination may have them. */
    public Stream<Message> inDoubt(String address) {
        return manager.queue(address).reader.stream(Request.Read.Mode.PEEK_IN_DOUBT);
    }

    /**
     * Sends what waits, and all that is sent to that address later, to a queue of another member, in the same order. Those
     * {@link #inDoubt} may then be on both machines. To know which, {@link #pause} the queue first. Redirecting a queue
     * to its own address ends it.
     */
    public void redirect(String address, String destination) {
        run(new EnterpriseRequest.Redirect(standard(address), standard(destination)));
    }

    /** Destroys what waits, and returns how many. Those {@link #inDoubt} may arrive all the same. */
    public long purge(String address) {
        return manager.session
                .call(new Request.PurgeOutgoing(standard(address)), Reply.Count.class)
                .count();
    }

    /** Takes sends to that address from now on, although its machine has yet to join. */
    public void expect(String address) {
        run(new EnterpriseRequest.CheckDestination(standard(address), true));
    }

    private void run(EnterpriseRequest request) {
        manager.session.call(request, Reply.Done.class);
    }

    private static String standard(String address) {
        return Address.parse(address).toString();
    }
}
