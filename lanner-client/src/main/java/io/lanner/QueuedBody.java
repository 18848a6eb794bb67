package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;

/** A large body that is still in its queue, and comes a part at a time as it is read. */
record QueuedBody(Session session, Message.Arrival arrival) implements Body {
    @Override
    public long size() {
        return arrival.envelope().bodyLength();
    }

    int parts() {
        return (int) ((size() + Protocol.BODY_PART_BYTES - 1) / Protocol.BODY_PART_BYTES);
    }

    Bytes part(int number) {
        Request.ReadBody request =
                new Request.ReadBody(arrival.queue(), arrival.delivery().lookupId(), number);
        Bytes part = session.call(request, false, arrival.origin(), Reply.BodyPart.class)
                .part();
        if (part.length() != Math.min(Protocol.BODY_PART_BYTES, size() - (long) number * Protocol.BODY_PART_BYTES)) {
            throw Decoder.garbled("a body does not have its stated length");
        }
        return part;
    }

    @Override
    @SuppressWarnings("JdkObsolete") // The stream takes nothing newer.
    public InputStream open() {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int next;

            @Override
            public boolean hasMoreElements() {
                return next < parts();
            }

            @Override
            public InputStream nextElement() {
                return new Body.InMemory(part(next++)).open();
            }
        }) {
            @Override
            public void close() {} // It would fetch every part that is left, only to close that.
        };
    }
}
