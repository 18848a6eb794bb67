package io.lanner.msmq;

import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.model.MsmqMessage;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What the subjects of both protocols share. */
public final class Crossing {
    public static final UUID SOURCE = new UUID(1, 2);
    private static final Arrivals ARRIVALS =
            new Arrivals(new Names(List.of("hub"), new Peers(List.of()), () -> URI.create("http://hub")));

    private Crossing() {}

    /** Whatever a decoder accepts has to become a message that the engine can read back. */
    public static void check(MsmqMessage message) {
        Envelope envelope = ARRIVALS.of(message, "till").build().message();
        same(
                message.content().label(),
                Properties.decode(Envelope.decode(envelope.encode()).properties())
                        .label());
    }

    public static Stream<MsmqMessage> seeds(MsmqMessage.Queues... queues) {
        MsmqMessage.Content content = new MsmqMessage.Content(
                "é <",
                0,
                new MessageId(SOURCE, 9),
                8,
                -1,
                0x8004,
                Bytes.of(new byte[] {1}),
                Bytes.of("body".getBytes(UTF_8)));
        return Stream.of(queues)
                .flatMap(each -> Stream.of(
                                null, new MsmqMessage.Transactional(new Slot(5L << 32, 1, 0, true, false), 0, true))
                        .map(transactional -> new MsmqMessage(
                                new MessageId(SOURCE, 7),
                                new MsmqMessage.Times(1_900_000_000, 60, 3600),
                                new MsmqMessage.Handling(3, true, true, true, 11),
                                each,
                                content,
                                transactional)));
    }
}
