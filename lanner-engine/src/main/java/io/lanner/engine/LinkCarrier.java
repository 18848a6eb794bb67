package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** Carries streams over a link with their destination. */
final class LinkCarrier extends FrameCarrier {
    private Bytes introducedKey = Bytes.EMPTY;

    LinkCarrier(Local local, Link link, UUID member) {
        super(local, link, member);
    }

    void onAnswer(StreamFrame.Answer answer) {
        Channel open = channels.get(answer.channel());
        if (open != null && answer instanceof StreamFrame.Receipt receipt) {
            open.outflow().onReceipt(receipt);
        } else if (open != null && answer instanceof StreamFrame.Busy busy) {
            open.outflow().rest(busy.reason(), busy.neededBytes());
        } else if (open != null) {
            open.outflow().onMoved(open.stream());
        }
    }

    @Override
    List<UUID> relays() {
        return link.relays;
    }

    @Override
    public int open(Outflow outflow, UUID stream, String path, long neededBytes) {
        int channel = super.open(outflow, stream, path, neededBytes);
        link.send(new StreamFrame.Open(channel, stream, path, neededBytes));
        return channel;
    }

    /** One signature covers a whole frame, since each takes as long as sending hundreds of messages. */
    @Override
    void write(int channel, boolean signed, Consumer<Encoder> frame) {
        if (!signed) {
            link.write(frame);
            return;
        }
        Member self = Objects.requireNonNull(context.roster().member(context.self()));
        if (!self.keys().key().hasSameContent(introducedKey)) {
            introducedKey = self.keys().key();
            link.send(new DirectoryFrame.Introduction(self));
        }
        Bytes content = encoded(frame);
        Channel open = channelOf(channel);
        Bytes text = StreamFrame.Signed.text(open.stream(), member, open.path(), content);
        link.send(new StreamFrame.Signed(
                channel,
                context.uplink().notary().sign(context.roster().identity().secret(), text),
                content));
    }

    @Override
    public void confirm(int channel, long through) {
        link.send(new StreamFrame.Confirm(channel, through));
    }

    @Override
    public void close(int channel) {
        super.close(channel);
        link.send(new StreamFrame.Close(channel));
    }
}
