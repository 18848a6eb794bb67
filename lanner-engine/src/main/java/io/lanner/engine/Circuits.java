package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.DuctFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs links through trunks. The two ends secure theirs with TLS as if one had dialled the other, so a relay passes on bytes that
 * it can neither read nor alter, and keeps nothing that its loss could take with it.
 */
final class Circuits implements LinkService {
    /** Gives the engine a link that has come in. */
    interface Acceptor {
        Connection accept(Outlet outlet, Bytes key, List<UUID> relays);
    }

    private static final long OPENING_NS = 15_000_000_000L;
    private static final int WAITING = 4096;
    private static final int GREETING = 1024;

    /** Past this a relay ends the circuits that add to it. Ends that keep to their windows seldom get there. */
    private static final long BACKLOG_BYTES = 48 << 20;

    private final Context context;
    private final Peers trunks;
    private final Ducts ducts;
    private final Atlas atlas;

    /** Those whose next machine is being dialled. */
    private final Map<Splice, List<UUID>> waiting = new LinkedHashMap<>();

    /** Those that end here and have not finished TLS, the oldest first. */
    private final Set<Tunnel> greeting = new LinkedHashSet<>();

    private @Nullable Acceptor acceptor;

    Circuits(Context context, Peers trunks, Ducts ducts, Atlas atlas) {
        this.context = context;
        this.trunks = trunks;
        this.ducts = ducts;
        this.atlas = atlas;
    }

    void acceptWith(Acceptor acceptor) {
        this.acceptor = acceptor;
    }

    /** As {@link Network#dial}. The path starts with this machine. */
    void open(List<UUID> path, Network.Dialled dialled) {
        Link trunk = trunks.linkWith(path.get(1));
        try {
            if (trunk == null) {
                throw Office.invalid("the trunk is down");
            }
            Tunnel tunnel = new Tunnel(trunk, ducts.numberOn(trunk), true, dialled);
            ducts.attach(trunk, tunnel.number, tunnel);
            trunk.hurry(new DuctFrame.Circuit(tunnel.number, path));
        } catch (MessageQueueException e) {
            context.turns().soon(() -> dialled.onFailed(e.getMessage()));
        }
    }

    @Override
    public void onFrame(Link trunk, Peer peer, Frame frame) {
        if (frame instanceof DuctFrame.Circuit circuit) {
            try {
                onCircuit(trunk, peer, circuit.duct(), circuit.path());
            } catch (MessageQueueException e) {
                trunk.hurry(new DuctFrame.Close(circuit.duct(), e.getMessage()));
            }
        }
    }

    private void onCircuit(Link trunk, Peer peer, int number, List<UUID> path) {
        int here = path.indexOf(context.self());
        String name = context.state().name();
        if (path.size() - 1 > Caps.HOPS
                || here < 1
                || !path.get(here - 1).equals(peer.id)
                || Set.copyOf(path).size() < path.size()) {
            throw Office.invalid("the path has over " + Caps.HOPS + " hops, or does not lead through " + name);
        } else if (here > 1 && !atlas.isRouter(peer.id)) {
            throw Office.invalid(name + " does not know " + context.nameOf(peer.id) + " as a routing server");
        } else if (here == path.size() - 1) {
            List<UUID> relays = new ArrayList<>(path.subList(1, here));
            Collections.reverse(relays);
            accept(trunk, number, relays);
            return;
        }
        UUID next = path.get(here + 1);
        if (!atlas.isRouter(context.self()) || context.liveMember(next) == null) {
            throw Office.invalid(name + " is no routing server, or does not know the next machine");
        }
        Link onward = trunks.linkWith(next);
        if (onward == null && (atlas.isRouter(next) || waiting.size() >= WAITING)) {
            throw Office.invalid(name + " has no trunk with " + context.nameOf(next));
        }
        Splice back = new Splice(trunk, number);
        ducts.attach(trunk, number, back);
        if (onward != null) {
            back.extend(onward, path);
        } else {
            waiting.put(back, path);
            trunks.hurry(trunks.of(next));
        }
    }

    private void accept(Link trunk, int number, List<UUID> relays) {
        if (greeting.size() >= GREETING) {
            greeting.iterator().next().shut("too many links are being opened");
        }
        Tunnel tunnel = new Tunnel(trunk, number, false, new Network.Dialled() {
            @Override
            public Connection onOpen(Outlet outlet, Bytes key) {
                return Objects.requireNonNull(acceptor).accept(outlet, key, relays);
            }

            @Override
            public void onFailed(String reason) {}
        });
        ducts.attach(trunk, number, tunnel);
        tunnel.giveCredit();
        greeting.add(tunnel);
    }

    @Override
    public void onUp(Link trunk, Peer peer) {
        takeWaiting(peer).forEach((splice, path) -> splice.extend(trunk, path));
    }

    @Override
    public void onUnreachable(Peer peer) {
        String reason = context.state().name() + " cannot reach it ("
                + trunks.delayOf(peer).reason() + ")";
        takeWaiting(peer).keySet().forEach(splice -> ducts.close(splice.trunk, splice.number, reason));
    }

    private Map<Splice, List<UUID>> takeWaiting(Peer peer) {
        Map<Splice, List<UUID>> taken = new LinkedHashMap<>(waiting);
        taken.values()
                .removeIf(path -> !path.get(path.indexOf(context.self()) + 1).equals(peer.id));
        taken.keySet().forEach(waiting::remove);
        return taken;
    }

    /** One of a relay's two ends of a circuit. */
    private final class Splice implements Ducts.End {
        final Link trunk;
        final int number;
        private @Nullable Splice other;

        Splice(Link trunk, int number) {
            this.trunk = trunk;
            this.number = number;
        }

        void extend(Link onward, List<UUID> path) {
            Splice far = new Splice(onward, ducts.numberOn(onward));
            try {
                ducts.attach(onward, far.number, far);
            } catch (MessageQueueException e) {
                ducts.close(trunk, number, e.getMessage());
                return;
            }
            other = far;
            far.other = this;
            onward.hurry(new DuctFrame.Circuit(far.number, path));
        }

        @Override
        public void onFrame(DuctFrame frame) {
            if (other != null && !other.trunk.connection.isBelow(BACKLOG_BYTES)) {
                String reason = context.state().name() + " has too much to pass on";
                ducts.close(trunk, number, reason);
                onLost(reason);
            } else if (other != null && frame instanceof DuctFrame.Data data) {
                other.trunk.hurry(
                        new DuctFrame.Data(other.number, data.crowded() || Ducts.isCrowded(other.trunk), data.bytes()));
            } else if (other != null && frame instanceof DuctFrame.Credit credit) {
                other.trunk.hurry(new DuctFrame.Credit(other.number, credit.bytes(), credit.crowded()));
            }
        }

        @Override
        public void onLost(String reason) {
            waiting.remove(this);
            if (other != null) {
                ducts.close(other.trunk, other.number, reason);
            }
        }
    }

    /** Where a circuit starts or ends. */
    private final class Tunnel extends Plug {
        private final boolean dials;
        private final Network.Dialled dialled;
        private Network.@Nullable Cloak cloak;
        private boolean announced;

        Tunnel(Link trunk, int number, boolean dials, Network.Dialled dialled) {
            super(ducts, trunk, number);
            this.dials = dials;
            this.dialled = dialled;
            context.turns().after(OPENING_NS, () -> {
                if (connection == null) {
                    shut("nothing answered in time");
                }
            });
        }

        private Network.Cloak cloak() {
            if (cloak == null) {
                cloak = context.uplink().network().cloak(dials, this::write);
            }
            return cloak;
        }

        @Override
        void transmit(Bytes bytes) {
            attempt(() -> cloak().encrypt(bytes));
        }

        @Override
        void onCredit() {
            attempt(this::cloak);
            super.onCredit();
        }

        @Override
        void onData(Bytes bytes) {
            attempt(() -> {
                cloak().decrypt(bytes, plain -> {
                    connectOnceSecure();
                    super.onData(plain);
                });
                connectOnceSecure();
            });
        }

        private void connectOnceSecure() {
            Bytes key = cloak().key();
            if (!announced && key != null) {
                announced = true;
                greeting.remove(this);
                connection = dialled.onOpen(this, key);
            }
        }

        private void attempt(Runnable step) {
            try {
                step.run();
            } catch (MessageQueueException e) {
                shut(e.getMessage());
            }
        }

        @Override
        void onEnded(String reason) {
            greeting.remove(this);
            if (!announced) {
                context.turns().soon(() -> dialled.onFailed(reason));
            }
            super.onEnded(reason);
        }
    }
}
