package io.lanner;

import io.lanner.core.OutgoingInfo;
import io.lanner.core.address.Address;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import java.util.List;
import java.util.stream.Stream;

/** The queues in which messages wait for other machines. Each is named by the address that its messages were sent to. */
public final class Outgoing {
    /** What {@link #whilePaused} runs. */
    @FunctionalInterface
    public interface Task<E extends Exception> {
        void run() throws E;
    }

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

    /** Holds its messages back while the work runs, and then leaves it paused or not as it was. */
    public <E extends Exception> void whilePaused(String address, Task<E> work) throws E {
        boolean wasPaused = hold(address, true);
        try {
            work.run();
        } finally {
            if (!wasPaused) {
                hold(address, false);
            }
        }
    }

    private boolean hold(String address, boolean paused) {
        return manager.session
                        .call(new EnterpriseRequest.Hold(standard(address), paused), Reply.Count.class)
                        .count()
                > 0;
    }

    /** Peeks at what waits. */
    public Stream<Message> browse(String address) {
        return manager.queue(address).reader.browse(from -> new Selector.Outgoing(from, false)).stream();
    }

    /** The waiting messages that have been transmitted, so that their destination may have them. */
    public Stream<Message> inDoubt(String address) {
        return manager.queue(address).reader.browse(from -> new Selector.Outgoing(from, true)).stream();
    }

    /**
     * Sends what waits, and all that is sent to that address later, to a queue of another member, in the same order. Those
     * {@link #inDoubt} may then be on both machines. To know which, list and redirect {@link #whilePaused}. Redirecting a queue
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

    /** Who here may send to that queue of another machine, and look at or purge what waits for it. At first anybody may send. */
    public Permissions permissions(String address) {
        return new Permissions(manager, manager.queue(address).path(), true);
    }
}
