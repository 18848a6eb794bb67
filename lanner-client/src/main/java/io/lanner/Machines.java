package io.lanner;

import io.lanner.core.MachineInfo;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The machines that trust one another and can send to one another's queues. The first to invite becomes their first
 * controller. Controllers are needed to change the {@link Directory}, and not for messages to flow.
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

    /** Shuts a machine out for good, as soon as each member hears of it. */
    public void remove(String name) {
        manager.session.call(new Amendment.RemoveMachine(name), Reply.Done.class);
    }

    /** Puts a member in a site; or with an empty one, in none. */
    public void setSite(String name, String site) {
        set(name, Optional.of(site), Optional.empty(), Optional.empty());
    }

    /** Whether it relays for its site, and holds messages for machines that are away. */
    public void setRouter(String name, boolean router) {
        set(name, Optional.empty(), Optional.of(router), Optional.empty());
    }

    /** Where the ways of the traced messages that it sends are reported. An empty address ends that. */
    public void setReportQueue(String name, String address) {
        set(name, Optional.empty(), Optional.empty(), Optional.of(address));
    }

    /** Any of the three, in one change. */
    public void set(String name, Optional<String> site, Optional<Boolean> router, Optional<String> reportQueue) {
        manager.session.call(new Amendment.SetMachine(name, site, router, reportQueue), Reply.Done.class);
    }

    /** Has every member send to an MSMQ machine through that one, which has to list it. An empty member ends that. */
    public void setGateway(String msmqMachine, String member) {
        manager.session.call(new Amendment.SetGateway(msmqMachine, member), Reply.Done.class);
    }

    /** The way from this machine to a member, and why. */
    public RouteInfo route(String name) {
        return manager.session
                .call(new DirectoryRequest.ShowRoute(name), DirectoryReply.Route.class)
                .route();
    }

    /** Makes this machine try that {@code host:port} first when it dials the member. An empty one takes it back. */
    public void setAddress(String name, String address) {
        manager.session.call(new EnterpriseRequest.SetAddress(name, address), Reply.Done.class);
    }

    /**
     * Makes this a new machine that belongs to no enterprise, and keeps all its queues and messages. On a controller it destroys that copy of the enterprise's key. An empty name keeps the one it has.
     */
    public void resetIdentity(String name) {
        manager.session.call(
                new EnterpriseRequest.ResetIdentity(manager.status().id(), name), Reply.Done.class);
    }

    /**
     * Gives this machine new keys for its links, its signatures and the messages that are encrypted to it. They take effect when the directory lists them. The earlier keys for decrypting are kept, for messages that are on their way.
     *
     * @param discardOld destroys those from before the last rotation, and with them any message that still needs one
     */
    public void rotateKeys(boolean discardOld) {
        manager.session.call(new EnterpriseRequest.RotateKeys(discardOld), Reply.Done.class);
    }
}
