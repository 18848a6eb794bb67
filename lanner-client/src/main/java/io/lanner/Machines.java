package io.lanner;

import io.lanner.core.MachineInfo;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The machines that trust one another and can send to one another's queues. The first to invite becomes their
 * controller. It is needed to add and remove members, and not for messages to flow.
 */
public final class Machines {
    /** How long a token is valid unless its maker says otherwise. */
    public static final Duration DEFAULT_VALIDITY = Duration.ofHours(24);

    private final QueueManager manager;

    Machines(QueueManager manager) {
        this.manager = manager;
    }

    /** Every member, this one and removed ones included. Empty until this machine has invited or joined. */
    public List<MachineInfo> list() {
        List<MachineInfo> all = new ArrayList<>();
        List<MachineInfo> page;
        do {
            page = manager.session
                    .call(new EnterpriseRequest.ListMachines(all.size()), Reply.Machines.class)
                    .machines();
        } while (all.addAll(page));
        return all;
    }

    /** A secret token with which one machine can {@link #join}. */
    public String invite() {
        return invite(DEFAULT_VALIDITY, List.of());
    }

    /** With addresses, each as {@code host:port}, the newcomer dials those in place of this machine's own. */
    public String invite(Duration validity, List<String> addresses) {
        return manager.session
                .call(
                        new EnterpriseRequest.Invite(TimeUnit.MILLISECONDS.convert(validity), addresses),
                        Reply.Text.class)
                .text();
    }

    /**
     * Joins the enterprise of the machine that gave out the token, which has to be reachable. A member of that enterprise
     * may call it again, to no effect.
     *
     * @return the controller's name
     */
    public String join(String token) {
        return join(token, "");
    }

    /** The same, under a new name. */
    public String join(String token, String name) {
        return manager.session
                .call(new EnterpriseRequest.Join(token, name), Reply.Text.class)
                .text();
    }

    /** Shuts a machine out for good, as soon as each member hears of it. For the controller only. */
    public void remove(String name) {
        manager.session.call(new EnterpriseRequest.RemoveMachine(name), Reply.Done.class);
    }

    /** Makes this machine try that {@code host:port} first when it dials the member. An empty one takes it back. */
    public void setAddress(String name, String address) {
        manager.session.call(new EnterpriseRequest.SetAddress(name, address), Reply.Done.class);
    }

    /**
     * Makes this a new machine that belongs to no enterprise, and keeps all its queues and messages. On a controller it
     * destroys the enterprise's key. An empty name keeps the one it has.
     */
    public void resetIdentity(String name) {
        manager.session.call(
                new EnterpriseRequest.ResetIdentity(manager.status().id(), name), Reply.Done.class);
    }

    /**
     * Gives this machine new keys for its links, its signatures and the messages that are encrypted to it. They take effect when
     * the controller has listed them. The earlier keys for decrypting are kept, for messages that are on their way.
     *
     * @param discardOld destroys those from before the last rotation, and with them any message that still needs one
     */
    public void rotateKeys(boolean discardOld) {
        manager.session.call(new EnterpriseRequest.RotateKeys(discardOld), Reply.Done.class);
    }
}
