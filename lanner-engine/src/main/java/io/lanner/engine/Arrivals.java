package io.lanner.engine;

import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the streams that other machines send here, and answers them. */
final class Arrivals implements LinkService {
    /** How long an unfinished transaction or body waits for its sender to come back. */
    private static final int KEPT_TICKS = 600;

    private final Local local;
    private final Map<UUID, Inflow> byStream = new LinkedHashMap<>();
    private final Map<Link, Map<Integer, Inflow>> channels = new HashMap<>();
    private final Set<Inflow> unanswered = new LinkedHashSet<>();

    private final KeyLoans keys;
    private final Forwarding forwarding;

    Arrivals(Local local, KeyLoans keys, Forwarding forwarding) {
        this.forwarding = forwarding;
        this.keys = keys;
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
        if (inflow == null || sendOnIfLeft(link, inflow)) {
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
        } catch (NoRoom e) {
            turnAway(link, inflow, e);
        }
    }

    private Customs.Proof verify(Peer peer, Inflow inflow, StreamFrame.Signed signed) {
        Context context = local.context();
        Member member = Objects.requireNonNull(context.roster().member(peer.id));
        Bytes text = StreamFrame.Signed.text(inflow.stream, context.state().id(), inflow.path, signed.frame());
        return isSignedBy(context, member, text, signed.signature()) ? Customs.Proof.SIGNED : Customs.Proof.FORGED;
    }

    static boolean isSignedBy(Context context, Member member, Bytes text, Bytes signature) {
        return Stream.of(member.keys().key(), member.keys().formerKey())
                .anyMatch(key -> key.length() > 0 && context.uplink().notary().isSignedBy(key, text, signature));
    }

    private boolean sendOnIfLeft(Link link, Inflow inflow) {
        if (!inflow.terminus.hasLeft()) {
            return false;
        }
        inflow.discard();
        link.send(inflow.receipt());
        link.send(new StreamFrame.Moved(inflow.channel));
        forget(inflow);
        return true;
    }

    /** For a letter. Null while the stream is open on a link, which then says what counts. {@link #giveBack} follows. */
    @Nullable
    Inflow borrow(UUID sender, UUID stream, String path) {
        Inflow open = byStream.get(stream);
        return open != null && open.link != null ? null : inflowOf(sender, stream, addressOf(path));
    }

    void giveBack(Inflow inflow) {
        inflow.absentTicks = 0;
        if (!inflow.holdsAnything()) {
            forget(inflow);
        }
    }

    private Address addressOf(String path) {
        Address address = Address.parse(path);
        boolean here = address instanceof Address.PrivateId id
                ? id.machine().equals(local.context().self()) && !id.journal()
                : Machine.DOT.equals(Relocation.machineOf(address));
        if (!(here || Terminus.leadsOnward(address))
                || (address instanceof Address.Named named && (named.subqueue() != null || named.journal()))) {
            throw Decoder.garbled("a stream names no queue");
        }
        return address;
    }

    private Inflow inflowOf(UUID sender, UUID stream, Address address) {
        Inflow inflow = byStream.get(stream);
        if (inflow != null && !(inflow.path.equals(address.toString()) && inflow.sender.equals(sender))) {
            forget(inflow);
        }
        return byStream.computeIfAbsent(stream, id -> new Inflow(local, keys, forwarding, stream, address, sender));
    }

    private void take(Link link, Inflow inflow, Frame frame, Customs.Proof proof) throws NoRoom {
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
        Address address = addressOf(open.path());
        Inflow inflow = byStream.get(open.stream());
        if (inflow != null && inflow.link != null) {
            inflow.link.send(
                    new StreamFrame.Busy(inflow.channel, "a copy of this machine is sending the same messages", 0));
            detach(inflow);
        }
        inflow = inflowOf(peer.id, open.stream(), address);
        inflow.relays = new ArrayList<>(link.relays);
        Collections.reverse(inflow.relays);
        inflow.link = link;
        inflow.channel = open.channel();
        channelsOf(link).put(open.channel(), inflow);
        if (sendOnIfLeft(link, inflow)) {
            return;
        }
        link.send(inflow.receipt());
        try {
            inflow.checkRoomFor(open.neededBytes());
        } catch (NoRoom e) {
            turnAway(link, inflow, e);
        }
    }

    private void turnAway(Link link, Inflow inflow, NoRoom cause) {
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
