package io.lanner.engine;

import io.lanner.core.Texts;
import io.lanner.engine.link.DuctFrame;
import io.lanner.engine.link.Frame;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Keeps the streams of bytes that run inside links, and brings each its frames. */
final class Ducts implements LinkService {
    /** Whatever a duct leads to on this machine. */
    interface End {
        /** Its data or its credit. */
        void onFrame(DuctFrame frame);

        void onLost(String reason);
    }

    private static final int PER_TRUNK = 65_536;
    private static final int PER_LINK = 256;

    /** With so much unsent on a link, the ducts through it are told to slow down. */
    private static final int CROWDED_BYTES = 1 << 20;

    private final Context context;
    private final Map<Link, Map<Integer, End>> ends = new HashMap<>();
    private final Set<Duct> owing = new LinkedHashSet<>();
    private int lastNumber;

    Ducts(Context context) {
        this.context = context;
    }

    static boolean isCrowded(Link link) {
        return !link.connection.isBelow(CROWDED_BYTES);
    }

    /** A number for a new one from this end. */
    int numberOn(Link link) {
        lastNumber += 2;
        return link.dialled ? lastNumber + 1 : lastNumber;
    }

    /** Throws if the link has too many, or has that one. */
    void attach(Link link, int number, End end) {
        Map<Integer, End> its = ends.computeIfAbsent(link, key -> new LinkedHashMap<>());
        int most = link.trunk ? PER_TRUNK : PER_LINK;
        if (its.size() >= most || its.putIfAbsent(number, end) != null) {
            throw Caps.reached(most, link.trunk ? "links through one trunk" : "clients from one machine", "close some");
        }
    }

    /** Tells the other end, unless that has closed it. */
    void close(Link link, int number, String reason) {
        Map<Integer, End> its = ends.get(link);
        if (its != null && its.remove(number) != null) {
            link.hurry(new DuctFrame.Close(number, reason));
        }
    }

    /** It gives credit at the end of the step, for all that it has taken by then. */
    void noteOwing(Duct duct) {
        owing.add(duct);
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        Map<Integer, End> its = frame instanceof DuctFrame ? ends.get(link) : null;
        if (its != null && frame instanceof DuctFrame.Close close) {
            End end = its.remove(close.duct());
            if (end != null) {
                end.onLost(Texts.shown(close.reason()));
            }
        } else if (its != null && (frame instanceof DuctFrame.Data || frame instanceof DuctFrame.Credit)) {
            End end = its.get(((DuctFrame) frame).duct());
            if (end != null) {
                end.onFrame((DuctFrame) frame);
            }
        }
    }

    @Override
    public void onDown(Link link, Peer peer) {
        Map<Integer, End> its = ends.remove(link);
        if (its != null) {
            String reason =
                    "the link between " + context.state().name() + " and " + context.nameOf(peer.id) + " went down";
            its.values().forEach(end -> end.onLost(reason));
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        ends.forEach((link, its) -> {
            if (!its.isEmpty()) {
                members.add(Objects.requireNonNull(link.peer).id);
            }
        });
    }

    @Override
    public boolean hasStep() {
        return !owing.isEmpty();
    }

    @Override
    public void step() {
        if (hasStep()) {
            owing.forEach(Duct::giveCredit);
            owing.clear();
        }
    }
}
