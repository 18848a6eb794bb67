package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.MachineInfo;
import io.lanner.core.ManagerStatus;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Terms;
import io.lanner.engine.link.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A machine of a fleet, with calls that wait for their answers. */
final class Site {
    final SimulatedMachine machine;
    final int number;
    long dueNs;
    String address;
    boolean behindNat;
    boolean cutOff;

    /** Alters the frames that it sends, as a relay or a dishonest machine could. */
    @Nullable
    UnaryOperator<Frame> meddler;

    @Nullable
    SimulatedNetwork network;

    private final Fleet fleet;
    private @Nullable SimulatedClient client;
    private boolean polite = true;

    Site(Fleet fleet, String name) {
        this.fleet = fleet;
        this.number = fleet.sites.size();
        this.address = name + ".test:18010";
        machine = new SimulatedMachine(fleet.random.nextLong(), fleet.geometry, fleet.coverage);
        machine.name = name;
        machine.ledger.standAside();
        machine.network = () -> network = new SimulatedNetwork(fleet, machine);
        machine.onEnded = () -> {
            network = null;
            for (Cable cable : fleet.cables) {
                if (cable.endAt(this).site.equals(this)) {
                    cable.endAt(this).die(polite);
                }
            }
        };
    }

    String name() {
        return machine.name;
    }

    String path(String queue) {
        return name() + "/private$/" + queue;
    }

    Site start() {
        fleet.catchUp(this);
        machine.start();
        machine.engine().use(fleet.consensus.at(this));
        return this;
    }

    void cutPower() {
        polite = false;
        machine.cutPower();
        polite = true;
    }

    void restart() {
        machine.kill();
        start();
    }

    /** As it would be found after a kill at this moment. */
    Map<String, ByteBuffer> backup() {
        return machine.disk.contents();
    }

    void restore(Map<String, ByteBuffer> backup) {
        machine.kill();
        machine.disk.restore(backup);
        if (client != null) {
            client.goAway();
        }
        client = null;
    }

    SimulatedClient client() {
        if (client == null) {
            client = new SimulatedClient(machine);
        }
        return client;
    }

    Reply call(Request request) {
        List<Reply> replies = new ArrayList<>();
        client().submit(request, replies::add);
        fleet.runUntil(() -> !replies.isEmpty(), () -> request + " on " + name());
        return replies.get(0);
    }

    <T extends Reply> T expect(Class<T> type, Request request) {
        Reply reply = call(request);
        Ledger.require(type.isInstance(reply), () -> request + " on " + name() + " was answered with " + reply);
        return type.cast(reply);
    }

    Site run(Request request) {
        expect(Reply.Done.class, request);
        return this;
    }

    Reply.Failed refusal(Request request) {
        return expect(Reply.Failed.class, request);
    }

    Site create(String queue, QueueOptions options) {
        return run(new Request.CreateQueue(queue, options, true));
    }

    String invite() {
        return expect(Reply.Text.class, new EnterpriseRequest.Invite(60_000_000, List.of()))
                .text();
    }

    Site join(Site controller) {
        expect(Reply.Text.class, new EnterpriseRequest.Join(controller.invite(), name()));
        return this;
    }

    List<Integer> send(String path, int count, int bodyBytes) {
        return send(path, count, bodyBytes, Terms.PLAIN);
    }

    /** Acknowledgments go to its queue {@code admin}. */
    List<Integer> send(String path, int count, int bodyBytes, Terms terms) {
        Bytes properties = terms.acknowledge() == 0 ? Bytes.EMPTY : Samples.properties("./private$/admin", "");
        List<Integer> ids = new ArrayList<>();
        List<Reply> replies = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ids.add(++fleet.lastId);
            if (bodyBytes > Limits.INLINE_BODY_BYTES) {
                fleet.runUntil(client()::isConnected, () -> "a connection");
                if (terms.protection().encrypts()) {
                    client().tell(new Request.SealUpload(fleet.lastId, path));
                }
                Samples.upload(client(), fleet.lastId, bodyBytes);
            }
            client().submit(
                            Samples.commit(
                                    List.of(Samples.send(path, fleet.lastId, 3, false, terms, properties, bodyBytes))),
                            replies::add);
        }
        fleet.runUntil(() -> replies.size() == count, () -> "sends on " + name());
        Ledger.require(replies.stream().allMatch(Reply.DONE::equals), () -> "a send failed: " + Set.copyOf(replies));
        return ids;
    }

    /** Takes all that is free now, and checks the large bodies. */
    List<Delivery> take(String path) {
        List<Delivery> all = new ArrayList<>();
        while (true) {
            Reply.Messages batch = expect(Reply.Messages.class, Samples.receive(path, 50));
            if (batch.deliveries().isEmpty()) {
                return all;
            }
            for (Request read : Samples.bodyReads(batch)) {
                Request.ReadBody part = (Request.ReadBody) read;
                Delivery whose = batch.deliveries().stream()
                        .filter(each -> each.lookupId() == part.lookupId())
                        .findFirst()
                        .orElseThrow();
                Ledger.require(
                        Samples.isPartOf(
                                Envelope.decode(whose.message()),
                                part.part(),
                                expect(Reply.BodyPart.class, read).part()),
                        () -> "a wrong body in " + path);
            }
            run(Samples.commit(Samples.removals(batch)));
            all.addAll(batch.deliveries());
        }
    }

    List<Integer> drain(String path) {
        return Samples.ids(new Reply.Messages(0, false, take(path)));
    }

    QueueInfo info(String path) {
        return expect(Reply.Queues.class, new Request.DescribeQueue(path))
                .queues()
                .get(0);
    }

    ManagerStatus status() {
        return expect(Reply.Status.class, new Request.GetStatus()).status();
    }

    List<OutgoingInfo> outgoing() {
        return expect(Reply.Outgoing.class, new EnterpriseRequest.ListOutgoing(""))
                .queues();
    }

    OutgoingInfo outgoing(String path) {
        return outgoing().stream()
                .filter(queue -> queue.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    MachineInfo view(String member) {
        return expect(Reply.Machines.class, new EnterpriseRequest.ListMachines(0)).machines().stream()
                .filter(each -> each.name().equals(member))
                .reduce((first, last) -> last)
                .orElseThrow();
    }

    DirectoryStatus directory() {
        return expect(DirectoryReply.Status.class, new DirectoryRequest.GetStatus())
                .status();
    }

    /** Asks again where the outcome is unknown, so it has to do no harm twice. */
    Site amend(Amendment amendment) {
        Reply[] last = {null};
        fleet.poll(
                () -> {
                    last[0] = call(amendment);
                    return last[0] instanceof Reply.Done;
                },
                () -> amendment + " on " + name() + ", answered with " + last[0]);
        return this;
    }

    Site place(Site member, String site, boolean router) {
        return amend(new Amendment.SetMachine(member.name(), Optional.of(site), Optional.of(router), Optional.empty()));
    }

    List<String> find(QueueCriteria criteria) {
        return expect(DirectoryReply.Queues.class, new DirectoryRequest.FindQueues(criteria, new UUID(0, 0)))
                .queues()
                .stream()
                .map(PublicQueueInfo::path)
                .sorted()
                .toList();
    }

    RouteInfo route(Site to) {
        return expect(DirectoryReply.Route.class, new DirectoryRequest.ShowRoute(to.name()))
                .route();
    }

    /** The machines of the link that is up; none if none is. */
    String pathTo(Site to) {
        RouteInfo route = route(to);
        return route.connected()
                ? route.path().stream().map(RouteInfo.Hop::machine).collect(Collectors.joining(" "))
                : "";
    }

    /** Starts to move a public queue of this machine. */
    void move(String path, Site to) {
        to.run(new DirectoryRequest.ExpectQueue(
                expect(DirectoryReply.Particulars.class, new DirectoryRequest.PlanMove(path, to.name()))));
        run(new DirectoryRequest.HandOver(path, to.name()));
    }

    /** Waits until nothing is left to forward. */
    void flush() {
        fleet.poll(() -> status().outgoing() == 0, () -> name() + " to forward " + outgoing());
    }
}
