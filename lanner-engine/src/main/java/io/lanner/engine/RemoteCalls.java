package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.FrameBuffer;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Usage;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LoanFrame;
import io.lanner.engine.state.Member;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Passes clients' reads of other machines' queues over the links, and the replies back. */
final class RemoteCalls implements LinkService {
    /** How long a call waits for a link. */
    private static final long PATIENCE_NS = 5_000_000_000L;

    /** Leaves room among the borrowed messages for other readers. */
    private static final int MOST_PER_READ = Caps.BORROWED / 5;

    private static final class Call {
        final long number;
        final long clientNumber;
        final Peer peer;
        final Request request;
        final Sender user;

        /** Null once the client has gone. */
        @Nullable
        Connection client;

        boolean sent;

        Call(long number, Connection client, long clientNumber, Peer peer, Request request) {
            this.number = number;
            this.client = client;
            this.clientNumber = clientNumber;
            this.peer = peer;
            this.request = request;
            this.user = client.caller.vouchedFor();
        }
    }

    /** A client's sole right to a queue there, which has to be given up for it if it vanishes. */
    private record Claim(Peer peer, String path) {}

    private final Context context;
    private final MachineNames names;
    private final Outboxes outboxes;
    private final Peers peers;
    private final Borrowing borrowing;
    private final Map<Long, Call> calls = new LinkedHashMap<>();
    private final Map<Connection, Map<Long, Claim>> claims = new HashMap<>();
    private final Map<Link, FrameBuffer> replies = new HashMap<>();
    private long lastNumber;

    RemoteCalls(Local local, Peers peers, Borrowing borrowing) {
        this.context = local.context();
        this.names = local.names();
        this.outboxes = local.outboxes();
        this.peers = peers;
        this.borrowing = borrowing;
        this.lastNumber = context.random().nextLong() >>> 2; // A late reply to an earlier run then fits no call.
    }

    /** False if the request is for this machine. */
    boolean forward(Connection client, long number, Request request) {
        if (request instanceof Request.ReadBody read && Borrowing.isRemote(read.queue())) {
            Borrowing.Source source = borrowing.sourceOf(read.queue());
            // Only here is a token's scope known, and it was checked when the message was read.
            if (source == null || (client.caller.isScoped() && !client.caller.remoteQueues.contains(read.queue()))) {
                throw new MessageQueueException(
                        ErrorCode.MESSAGE_NOT_FOUND, "the message went back while it was being read");
            }
            start(client, number, source.member(), new Request.ReadBody(source.queue(), read.lookupId(), read.part()));
            return true;
        }
        Machine machine = machineOf(request);
        if (machine != null) {
            start(client, number, names.memberAt(machine).id(), asLocal(request));
        }
        return machine != null;
    }

    private @Nullable Machine machineOf(Request request) {
        if (request instanceof Request.ListQueues list) {
            Machine machine = Addresses.parse(list.machine());
            return names.isThisMachine(machine) ? null : machine;
        }
        if (request instanceof Request.Exclusive exclusive) {
            return names.otherMachineOf(exclusive.path());
        }
        return request instanceof Request.Read read
                ? names.otherMachineOf(read.path())
                : request instanceof Request.DescribeQueue describe ? names.otherMachineOf(describe.path()) : null;
    }

    private String asLocal(String path) {
        return Relocation.asLocal(names.locate(path).toString());
    }

    private Request asLocal(Request request) {
        if (request instanceof Request.Read read) {
            return read.with(asLocal(read.path()), Math.min(read.max(), MOST_PER_READ), read.timeoutMs());
        }
        if (request instanceof Request.Exclusive exclusive) {
            return new Request.Exclusive(asLocal(exclusive.path()), exclusive.claim(), exclusive.held());
        }
        if (request instanceof Request.ListQueues list) {
            return new Request.ListQueues(".", list.after().isEmpty() ? "" : Relocation.asLocal(list.after()));
        }
        return new Request.DescribeQueue(asLocal(((Request.DescribeQueue) request).path()));
    }

    private void start(Connection client, long clientNumber, UUID member, Request request) {
        if (client.caller.isGuest()
                && !client.caller.administers()) { // The third machine would take it for one of this one's users.
            throw context.office()
                    .refusal(
                            client.caller,
                            "may not read a third machine's queues from here; read them from its own machine");
        }
        if (client.remoteCalls.size() >= Caps.REMOTE_CALLS_PER_CONNECTION
                || client.remoteCalls.containsKey(clientNumber)) {
            throw Caps.reached(
                    Caps.REMOTE_CALLS_PER_CONNECTION, "calls that wait for other machines", "use another connection");
        }
        Call call = new Call(++lastNumber, client, clientNumber, peers.of(member), request);
        noteClaim(client, call.peer, request);
        client.usage().take(Usage.Of.WAITING_READS, 1);
        calls.put(call.number, call);
        client.remoteCalls.put(clientNumber, call.number);
        if (call.peer.link != null) {
            send(call, call.peer.link);
        } else if (peers.obstacle(call.peer) != null) {
            fail(call);
        } else {
            peers.hurry(call.peer);
            context.turns().after(PATIENCE_NS, () -> {
                if (!call.sent && calls.containsKey(call.number)) {
                    fail(call);
                }
            });
        }
    }

    private void noteClaim(Connection client, Peer peer, Request request) {
        Request.Exclusive claim = request instanceof Request.Read read && read.claim() != 0
                ? new Request.Exclusive(read.path(), read.claim(), true)
                : request instanceof Request.Exclusive exclusive ? exclusive : null;
        if (claim == null) {
            return;
        }
        Map<Long, Claim> held = claims.computeIfAbsent(client, key -> new LinkedHashMap<>());
        if (held.remove(claim.claim()) == null && claim.held() && held.size() >= Caps.REMOTE_CLAIMS_PER_CONNECTION) {
            throw Caps.reached(Caps.REMOTE_CLAIMS_PER_CONNECTION, "exclusive receives on other machines", "close some");
        }
        if (claim.held()) {
            held.put(claim.claim(), new Claim(peer, claim.path()));
        }
    }

    private void send(Call call, Link link) {
        borrowing.step();
        call.sent = true;
        link.send(new LoanFrame.Call(call.user, new Request.Frame(call.number, 0, call.request)));
    }

    void cancel(Connection client, long clientNumber) {
        Call call = calls.get(client.remoteCalls.get(clientNumber));
        if (call != null && call.sent && call.peer.link != null) {
            call.peer.link.send(
                    new LoanFrame.Call(call.user, new Request.Frame(0, 0, new Request.Cancel(call.number))));
        } else if (call != null && call.request instanceof Request.Read) {
            finish(call, new Reply.Messages(0, true, List.of()));
        } else if (call != null && call.client == null) {
            calls.remove(call.number);
        }
    }

    void forgetAll(Connection client) {
        for (long clientNumber : List.copyOf(client.remoteCalls.keySet())) {
            Objects.requireNonNull(calls.get(client.remoteCalls.get(clientNumber))).client = null;
            cancel(client, clientNumber);
        }
        client.usage().add(Usage.Of.WAITING_READS, -client.remoteCalls.size());
        client.remoteCalls.clear();
        Objects.requireNonNullElse(claims.remove(client), Map.<Long, Claim>of()).forEach((number, claim) -> {
            if (claim.peer().link != null) {
                claim.peer()
                        .link
                        .send(new LoanFrame.Call(
                                client.caller.sender(),
                                new Request.Frame(0, 0, new Request.Exclusive(claim.path(), number, false))));
            }
        });
    }

    @Override
    public void onUp(Link link, Peer peer) {
        callsTo(peer).forEach(call -> send(call, link));
    }

    @Override
    public void onDown(Link link, Peer peer) {
        replies.remove(link);
        callsTo(peer).stream().filter(call -> call.sent).forEach(this::fail);
    }

    @Override
    public void onUnreachable(Peer peer) {
        if (!peer.summoned) {
            callsTo(peer).forEach(this::fail);
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LoanFrame.Replies more) {
            FrameBuffer buffer = replies.computeIfAbsent(link, key -> new FrameBuffer());
            buffer.room(more.bytes().length())
                    .put(
                            more.bytes().array(),
                            more.bytes().offset(),
                            more.bytes().length());
            for (Bytes bytes; (bytes = buffer.next(Protocol.FRAME_BYTES)) != null; ) {
                Reply.Frame reply = Reply.Frame.decode(bytes);
                Call call = calls.get(reply.number());
                if (call != null && call.peer.equals(peer)) {
                    finish(call, translate(call, reply.reply()));
                }
            }
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        calls.values().forEach(call -> members.add(call.peer.id));
        claims.values().forEach(held -> held.values().forEach(claim -> members.add(claim.peer().id)));
    }

    @Override
    public void tick() {
        replies.values().forEach(FrameBuffer::trim);
    }

    private Reply translate(Call call, Reply reply) {
        String name = nameOf(call.peer);
        if (reply instanceof Reply.Messages messages && call.request instanceof Request.Read read) {
            Borrowing.Source source = new Borrowing.Source(call.peer.id, messages.queue());
            List<Delivery> kept = read.mode().locks()
                    ? borrowing.hold(call.client, source, messages.deliveries())
                    : messages.deliveries();
            if (call.client != null && call.client.caller.isScoped()) {
                call.client.caller.remoteQueues.add(borrowing.handleOf(source));
            }
            if (kept.isEmpty() && !messages.deliveries().isEmpty()) {
                return Reply.Failed.of(Caps.reached(
                        Caps.BORROWED, "uncommitted receives from other machines", "commit or abort first"));
            }
            // As from a transactional queue, so that even a plain receive ends in a commit.
            return new Reply.Messages(
                    borrowing.handleOf(source),
                    true,
                    kept.stream()
                            .map(each -> each.with(seenFromHere(name, each.provenance())))
                            .toList());
        }
        if (reply instanceof Reply.Queues queues) {
            return new Reply.Queues(queues.queues().stream()
                    .map(queue -> queue.at(Relocation.on(new Machine(name, 0), queue.path())))
                    .toList());
        }
        return reply instanceof Reply.Failed failed
                ? new Reply.Failed(failed.code(), "on " + name + ", " + failed.message())
                : reply;
    }

    private Provenance seenFromHere(String holder, Provenance there) {
        return new Provenance(
                there.source(),
                there.source().equalsIgnoreCase(context.state().name()),
                destinationFrom(holder, there.destination()),
                there.outcome(),
                there.reason());
    }

    /** An imported dead letter's may be any text. */
    private static String destinationFrom(String holder, String destination) {
        try {
            return Relocation.fromAfar(holder, destination);
        } catch (MessageQueueException noAddress) {
            return destination;
        }
    }

    private void fail(Call call) {
        finish(call, peers.unreachable(call.peer, nameOf(call.peer), "reading its queues needs it to be running"));
    }

    private void finish(Call call, Reply reply) {
        calls.remove(call.number);
        if (call.client != null) {
            call.client.remoteCalls.remove(call.clientNumber);
            call.client.usage().add(Usage.Of.WAITING_READS, -1);
            if (reply instanceof Reply.Failed && call.request instanceof Request.Exclusive refused) {
                noteClaim(call.client, call.peer, new Request.Exclusive(refused.path(), refused.claim(), false));
            }
            outboxes.reply(call.client, call.clientNumber, reply, Outboxes.NOW);
        }
    }

    private String nameOf(Peer peer) {
        Member member = context.roster().member(peer.id);
        return member == null ? "the machine" : member.name();
    }

    private List<Call> callsTo(Peer peer) {
        return calls.values().stream().filter(call -> call.peer.equals(peer)).toList();
    }
}
