package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.FrameBuffer;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the links: reads their frames as fast as the disk takes them, and ends those that are silent or misbehave. */
final class Links implements Connection.Keeper {
    private static final int HEARTBEAT_TICKS = 5;
    private static final int SILENT_TICKS = 20;
    private static final long HANDSHAKE_NS = 30_000_000_000L;
    private static final int STRANGER_FRAME_BYTES = 16 << 10;

    /** Only so many links gather a large frame at once, which bounds the memory that hundreds of senders take. */
    private static final int LARGE_FRAMES = 32;

    private static final int LARGE_FRAME_BYTES = 128 << 10;

    private final Local local;
    private final Context context;
    private final Map<Connection, Link> all = new LinkedHashMap<>();
    private final Set<Link> strangers = new LinkedHashSet<>();
    private final Set<Link> paused = new LinkedHashSet<>();
    private final Set<Link> gathering = new HashSet<>();
    private List<LinkService> ofLinks = List.of();
    private List<LinkService> ofTrunks = List.of();
    private List<LinkService> services = List.of();
    private boolean running = true;

    Links(Local local) {
        this.local = local;
        this.context = local.context();
    }

    /** Each hears of the links of its own kind, and all hear of everything else. */
    void serve(List<LinkService> ofLinks, List<LinkService> ofTrunks) {
        this.ofLinks = ofLinks;
        this.ofTrunks = ofTrunks;
        this.services =
                Stream.concat(ofLinks.stream(), ofTrunks.stream()).distinct().toList();
    }

    void tell(boolean trunk, Consumer<LinkService> event) {
        (trunk ? ofTrunks : ofLinks).forEach(event);
    }

    void tell(Consumer<LinkService> event) {
        services.forEach(event);
    }

    boolean isRunning() {
        return running;
    }

    /** A copy of those that are up. */
    List<Link> up() {
        return all.values().stream().filter(link -> link.peer != null).toList();
    }

    /** For the host's thread, outside any of the engine's work. */
    Connection open(Outlet outlet, Bytes key, boolean dialled, Consumer<Link> setUp) {
        Connection connection = new Connection(
                this, outlet, local.outboxes().unsentBytes, context.time().elapsedNs());
        Link link = new Link(local, connection, key, dialled);
        if (!running) {
            connection.close();
            return connection;
        }
        context.turns().now(() -> {
            all.put(connection, link);
            if (!dialled) {
                strangers.add(link);
            }
            setUp.accept(link);
            if (strangers.size() > Caps.STRANGERS) {
                refuse(strangers.iterator().next(), "too many machines are connecting");
            }
        });
        return connection;
    }

    void raise(Link link, Peer peer) {
        link.peer = peer;
        strangers.remove(link);
        link.onGreeted.run();
        tell(link.trunk, service -> service.onUp(link, peer));
    }

    /** Closes it, and tells the other end why. */
    void refuse(Link link, String reason) {
        link.sendAtOnce(new LinkFrame.Refused(reason));
        close(link, reason);
    }

    void close(Link link, String reason) {
        if (all.remove(link.connection) == null) {
            return;
        }
        strangers.remove(link);
        paused.remove(link);
        gathering.remove(link);
        link.connection.close();
        Peer peer = link.peer;
        if (peer != null) {
            peer.lastEnd = reason;
            tell(link.trunk, service -> service.onDown(link, peer));
        }
        link.onClosed.accept(reason);
        context.journal().commit();
    }

    void closeAll(String reason) {
        List.copyOf(all.values()).forEach(link -> refuse(link, reason));
    }

    void stopReading() {
        running = false;
    }

    /** Touches nothing but the connections, since the engine's state can no longer be trusted. */
    void abandonAll() {
        running = false;
        all.keySet().forEach(Connection::close);
        all.clear();
    }

    @Override
    public void onInput(Connection connection) {
        context.turns().now(() -> {
            Link link = all.get(connection);
            if (link != null) {
                link.silentTicks = 0;
                read(link);
            }
        });
    }

    @Override
    public void onRoom(Connection connection) {
        context.turns().soon(() -> {});
    }

    @Override
    public void onClosed(Connection connection) {
        context.turns().soon(() -> {
            Link link = all.get(connection);
            if (link != null) {
                close(link, connection.endReason);
            }
        });
    }

    void resumeReading() {
        if (!paused.isEmpty()) {
            for (Link link : List.copyOf(paused)) {
                if (mayRead(link) && paused.remove(link)) {
                    read(link);
                }
            }
        }
    }

    void step() {
        if (isInUse()) {
            tell(LinkService::step);
        }
    }

    boolean hasStep() {
        return isInUse()
                && ((!paused.isEmpty() && paused.stream().anyMatch(this::mayRead))
                        || services.stream().anyMatch(LinkService::hasStep));
    }

    private boolean isInUse() {
        return running && (!all.isEmpty() || context.roster().hasJoined());
    }

    void tick() {
        if (!running) {
            return;
        }
        for (Link link : List.copyOf(all.values())) {
            link.silentTicks = paused.contains(link) ? 0 : link.silentTicks + 1;
            link.unusedTicks++;
            if (link.peer == null && context.time().elapsedNs() - link.connection.openedNs > HANDSHAKE_NS) {
                close(link, "the greeting took over 30 seconds");
            } else if (link.peer != null && link.silentTicks > SILENT_TICKS) {
                close(link, "nothing was heard for " + SILENT_TICKS + " seconds");
            } else if (link.peer != null && ++link.idleTicks >= HEARTBEAT_TICKS) {
                link.send(new LinkFrame.Heartbeat());
            }
            if (link.silentTicks > 1) {
                link.connection.input.trim();
            }
        }
        tell(LinkService::tick);
    }

    private void read(Link link) {
        FrameBuffer input = link.connection.input;
        try {
            while (link.connection.isOpen()) {
                if (!mayRead(link)) {
                    paused.add(link);
                    link.connection.setReading(false);
                    return;
                }
                Bytes frame = input.next(link.trusted ? Protocol.FRAME_BYTES : STRANGER_FRAME_BYTES);
                if (frame == null) {
                    if (input.announcedBytes() > LARGE_FRAME_BYTES) {
                        gathering.add(link);
                    }
                    link.connection.setReading(true);
                    return;
                }
                handle(link, Frame.decode(frame));
                context.journal().commit();
                if (frame.length() > LARGE_FRAME_BYTES) {
                    gathering.remove(link);
                    if (all.size() > LARGE_FRAMES) {
                        input.trim();
                    }
                }
            }
        } catch (MessageQueueException e) {
            refuse(link, e.getMessage());
        }
    }

    /** A link is never left unread because of what it has yet to send: its other end may be doing the same. */
    private boolean mayRead(Link link) {
        return running
                && !context.store().isCongested()
                && !local.bodies().holdsUp(link.connection)
                && (gathering.size() < LARGE_FRAMES
                        || gathering.contains(link)
                        || link.connection.input.announcedBytes() <= LARGE_FRAME_BYTES);
    }

    private void handle(Link link, Frame frame) {
        Peer peer = link.peer;
        if (frame instanceof LinkFrame.Refused refused) {
            close(link, "it says: " + refused.reason());
        } else if (peer == null) {
            link.greeter.accept(frame);
        } else {
            if (!(frame instanceof LinkFrame || frame instanceof DirectoryFrame.Edition)) {
                link.unusedTicks = 0;
            }
            for (LinkService service : link.trunk ? ofTrunks : ofLinks) {
                if (link.connection.isOpen()) {
                    service.onFrame(link, peer, frame);
                }
            }
        }
    }
}
