package io.lanner.engine;

import io.lanner.core.Texts;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Missive;
import io.lanner.engine.link.RelayFrame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** Leaves one round of letters with a relay, for a destination that is away. The link is the trunk with that relay. */
final class PostCarrier extends FrameCarrier {
    final RelayFrame.Bag bag;

    /** For how long it has neither been behind with its letters, nor heard that any has arrived. */
    int idleTicks;

    private long posted;
    private long kept;
    private String refusal = "";

    PostCarrier(Local local, Link trunk, UUID member, long round) {
        super(local, trunk, member);
        this.bag = new RelayFrame.Bag(context.self(), member, round);
    }

    void onKept(RelayFrame.Kept answer) {
        kept++;
        refusal = refusal.isEmpty() ? Texts.shown(answer.refusal()) : refusal;
    }

    /** Whether letters wait to be written, or to be taken by the relay. */
    boolean isBehind() {
        return !wasRefused()
                && (isEager()
                        || kept < posted
                        || channels.values().stream()
                                .anyMatch(each -> each.outflow().isReading()));
    }

    private boolean wasRefused() {
        return !refusal.isEmpty();
    }

    /** Whatever follows a refused letter would be of no use. */
    @Override
    boolean hasRoom() {
        return !wasRefused() && super.hasRoom();
    }

    @Override
    public boolean isPost() {
        return true;
    }

    @Override
    public String obstacle() {
        String relay = context.nameOf(relays().get(0));
        return wasRefused()
                ? relay + " can hold no more for it: " + refusal
                : isBehind() ? "copies are being left with " + relay : relay + " holds copies for it";
    }

    @Override
    List<UUID> relays() {
        return List.of(Objects.requireNonNull(link.peer).id);
    }

    /** Every letter is signed. */
    @Override
    void write(int channel, boolean signed, Consumer<Encoder> frame) {
        Channel open = channelOf(channel);
        Outflow outflow = open.outflow();
        Member destination = context.liveMember(member);
        if (destination != null) {
            Missive missive = new Missive(
                    open.stream(),
                    open.path(),
                    outflow.owner.queue.number,
                    context.directory().version(),
                    outflow.owner.route.receipted(outflow.band, open.stream()),
                    outflow.trail.previous,
                    outflow.owner.prerequisitesOf(outflow),
                    false,
                    (StreamFrame) Frame.decode(encoded(frame)));
            link.send(new RelayFrame.Letter(bag, ++posted, List.of(), 0, Wax.seal(local, destination, missive)));
        }
    }

    /** The next letter says how far the stream is confirmed. */
    @Override
    public void confirm(int channel, long through) {}
}
