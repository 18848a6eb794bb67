package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.link.DuctFrame;
import io.lanner.engine.link.Frame;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Connects a client of this machine to another member, and other members' clients to this one. Each is judged where it ends. */
final class Patches implements LinkService {
    /** Takes a client for which another machine vouches. */
    interface Host {
        Connection connect(Outlet outlet, Origin origin, Caller guest);
    }

    private static final long PATIENCE_NS = 5_000_000_000L;

    private record Call(Connection client, Peer peer, Consumer<Reply> answer) {}

    private final Context context;
    private final Peers peers;
    private final Ducts ducts;
    private final Set<Call> waiting = new LinkedHashSet<>();
    private @Nullable Host host;

    Patches(Context context, Peers peers, Ducts ducts) {
        this.context = context;
        this.peers = peers;
        this.ducts = ducts;
    }

    void hostWith(Host host) {
        this.host = host;
    }

    /** If the answer is "done", the client has its {@link Connection#patch}. */
    void open(Connection client, UUID member, Consumer<Reply> answer) {
        Caller caller = client.caller;
        if (caller.isScoped() || caller.isGuest()) {
            throw context.office()
                    .refusal(
                            caller,
                            "may not act on another machine from here; that takes a user of this one, and a token without a scope");
        } else if (waiting.stream().anyMatch(call -> call.client().equals(client))) {
            throw Decoder.garbled("a connection asks for two machines");
        }
        Call call = new Call(client, peers.of(member), answer);
        if (call.peer().link != null) {
            connect(call, call.peer().link);
            return;
        }
        waiting.add(call);
        peers.hurry(call.peer());
        context.turns().after(PATIENCE_NS, () -> fail(call));
    }

    private void connect(Call call, Link link) {
        Connection client = call.client();
        if (!client.isOpen()) {
            return;
        }
        Duct duct = new Duct(ducts, link, ducts.numberOn(link)) {
            @Override
            void onData(Bytes bytes) {
                client.send(bytes);
                setTaking(client.isBelow(Caps.UNSENT_BYTES_FOR_DELIVERY));
            }

            @Override
            void onCredit() {}

            @Override
            void onEnded(String reason) {
                client.onClosed();
            }
        };
        try {
            ducts.attach(link, duct.number, duct);
        } catch (MessageQueueException e) {
            call.answer().accept(Reply.Failed.of(e));
            return;
        }
        client.patch = duct;
        link.hurry(new DuctFrame.Patch(duct.number, client.caller.vouchedFor()));
        call.answer().accept(Reply.DONE);
    }

    private void fail(Call call) {
        if (waiting.remove(call)) {
            Peer peer = call.peer();
            call.answer().accept(peers.unreachable(peer, context.nameOf(peer.id), "it has to be running for this"));
        }
    }

    private List<Call> callsTo(Peer peer) {
        return waiting.stream().filter(call -> call.peer().equals(peer)).toList();
    }

    @Override
    public void onUp(Link link, Peer peer) {
        callsTo(peer).stream().filter(waiting::remove).toList().forEach(call -> connect(call, link));
    }

    @Override
    public void onUnreachable(Peer peer) {
        if (!peer.summoned) {
            callsTo(peer).forEach(this::fail);
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof DuctFrame.Patch patch) {
            Plug plug = new Plug(ducts, link, patch.duct());
            try {
                String user = Trustees.checkUser(patch.user().user());
                ducts.attach(link, plug.number, plug);
                String machine = context.nameOf(peer.id);
                Caller guest = context.office()
                        .callers()
                        .guest(machine, Sender.of(user, patch.user().administrator()));
                plug.connection =
                        Objects.requireNonNull(host).connect(plug, new Origin("link", machine, true, ""), guest);
            } catch (MessageQueueException e) {
                link.hurry(new DuctFrame.Close(patch.duct(), e.getMessage()));
            }
        }
    }
}
