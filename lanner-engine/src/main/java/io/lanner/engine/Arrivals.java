package io.lanner.engine;

import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Keeps the streams that other machines send here, and answers them. */
final class Arrivals implements LinkService {
    /** How long an unfinished transaction or body waits for its sender to come back. */
    private static final int KEPT_TICKS = 600;

    private final Local local;
    private final Map<UUID, Inflow> byStream = new LinkedHashMap<>();
    private final Map<Link, Map<Integer, Inflow>> channels = new HashMap<>();
    private final Set<Inflow> unanswered = new LinkedHashSet<>();

    Arrivals(Local local) {
        this.local = local;
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof StreamFrame.Open open) {
            open(link, peer, open);
            return;
        }
        Inflow inflow = frame instanceof StreamFrame part && !(frame instanceof StreamFrame.Answer)
                ? channelsOf(link).get(part.channel())
                : null;
        if (inflow == null) {
            return;
        }
        try {
            if (frame instanceof StreamFrame.Signed signed) {
                take(link, inflow, Frame.decode(signed.frame()), verify(peer, inflow, signed));
            } else if (frame instanceof StreamFrame.Transfer || frame instanceof StreamFrame.Part) {
                take(link, inflow, frame, Customs.Proof.UNSIGNED);
            } else if (frame instanceof StreamFrame.Confirm confirm) {
                inflow.confirm(confirm.through());
            } else if (frame instanceof StreamFrame.Close) {
                forget(inflow);
            }
        } catch (Inflow.NoRoom e) {
            turnAway(link, inflow, e);
        }
    }

    private Customs.Proof verify(Peer peer, Inflow inflow, StreamFrame.Signed signed) {
        Context context = local.context();
        Member member = Objects.requireNonNull(context.roster().member(peer.id));
        Bytes text = StreamFrame.Signed.text(inflow.stream, context.state().id(), inflow.path, signed.frame());
        return Stream.of(member.key(), member.formerKey())
                        .anyMatch(key ->
                                key.length() > 0 && context.uplink().notary().isSignedBy(key, text, signed.signature()))
                ? Customs.Proof.SIGNED
                : Customs.Proof.FORGED;
    }

    private void take(Link link, Inflow inflow, Frame frame, Customs.Proof proof) throws Inflow.NoRoom {
        long before = inflow.position().lookupId();
        try {
            if (frame instanceof StreamFrame.Transfer transfer) {
                inflow.take(transfer, proof);
            } else if (frame instanceof StreamFrame.Part part) {
                inflow.takePart(part, proof, link.connection);
            } else {
                throw Decoder.garbled("a signed frame holds no messages");
            }
        } finally {
            if (inflow.position().lookupId() != before) {
                unanswered.add(inflow);
            }
        }
    }

    private void open(Link link, Peer peer, StreamFrame.Open open) {
        if (channelsOf(link).containsKey(open.channel())) {
            throw Decoder.garbled("a channel is opened twice");
        }
        if (channelsOf(link).size() >= Caps.STREAMS_PER_LINK) {
            link.send(new StreamFrame.Busy(
                    open.channel(),
                    "the limit of " + Caps.STREAMS_PER_LINK + " streams from one machine is reached",
                    0));
            return;
        }
        Address address = Address.parse(open.path());
        if (!Machine.DOT.equals(Relocation.machineOf(address))
                || (address instanceof Address.Named named && (named.subqueue() != null || named.journal()))) {
            throw Decoder.garbled("a stream names no queue");
        }
        String sender =
                Objects.requireNonNull(local.context().roster().member(peer.id)).name();
        Inflow inflow = byStream.get(open.stream());
        if (inflow != null && inflow.link != null) {
            inflow.link.send(
                    new StreamFrame.Busy(inflow.channel, "a copy of this machine is sending the same messages", 0));
            detach(inflow);
        }
        if (inflow != null
                && !(inflow.path.equals(address.toString())
                        && inflow.from.source().equals(sender))) {
            forget(inflow);
            inflow = null;
        }
        if (inflow == null) {
            inflow = new Inflow(local, open.stream(), address, sender);
            byStream.put(open.stream(), inflow);
        }
        inflow.link = link;
        inflow.channel = open.channel();
        channelsOf(link).put(open.channel(), inflow);
        link.send(inflow.receipt());
        try {
            inflow.checkRoomFor(open.neededBytes());
        } catch (Inflow.NoRoom e) {
            turnAway(link, inflow, e);
        }
    }

    private void turnAway(Link link, Inflow inflow, Inflow.NoRoom cause) {
        if (unanswered.contains(inflow)) {
            link.send(inflow.receipt());
        }
        link.send(new StreamFrame.Busy(
                inflow.channel, "on " + local.context().state().name() + ", " + cause.getMessage(), cause.neededBytes));
        forget(inflow);
    }

    @Override
    public void step() {
        for (Inflow inflow : unanswered) {
            Objects.requireNonNull(inflow.link).send(inflow.receipt());
        }
        unanswered.clear();
    }

    @Override
    public void onDown(Link link, Peer peer) {
        for (Inflow inflow : List.copyOf(channelsOf(link).values())) {
            if (inflow.holdsAnything()) {
                detach(inflow);
            } else {
                forget(inflow);
            }
        }
        channels.remove(link);
    }

    @Override
    public void tick() {
        byStream.values().stream()
                .filter(inflow -> inflow.link == null && ++inflow.absentTicks > KEPT_TICKS)
                .toList()
                .forEach(this::forget);
    }

    private Map<Integer, Inflow> channelsOf(Link link) {
        return channels.computeIfAbsent(link, key -> new LinkedHashMap<>());
    }

    private void detach(Inflow inflow) {
        if (inflow.link != null) {
            channelsOf(inflow.link).remove(inflow.channel);
        }
        inflow.link = null;
        inflow.absentTicks = 0;
        unanswered.remove(inflow);
    }

    private void forget(Inflow inflow) {
        detach(inflow);
        inflow.discard();
        byStream.remove(inflow.stream);
    }
}
