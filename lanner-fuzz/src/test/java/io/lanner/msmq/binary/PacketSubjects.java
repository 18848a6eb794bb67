package io.lanner.msmq.binary;

import static io.lanner.fuzz.Claims.claim;

import io.lanner.core.wire.Bytes;
import io.lanner.fuzz.Subject;
import io.lanner.msmq.Crossing;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

public final class PacketSubjects {
    private static final Packet.SessionAck ACK = new Packet.SessionAck(1, 2, 3, 4, 5, 64);

    private PacketSubjects() {}

    public static List<Subject> all() {
        return List.of(
                Subject.ofBytes(
                        "PacketReader",
                        input -> survives(input, PacketSubjects::read, PacketWriter::write),
                        () -> packets().map(packet -> PacketWriter.write(packet).toArray())),
                Subject.ofBytes(
                        "OrderAck",
                        input -> survives(input, OrderAck::read, OrderAck::write),
                        () -> Stream.of(
                                new OrderAck(1, 2, 1, MsmqMessage.NO_ID).write().toArray())),
                Subject.ofBytes(
                        "Ping",
                        input -> survives(input, Ping::read, Ping::write),
                        () -> Stream.of(new Ping(1, 4, Crossing.SOURCE).write().toArray())));
    }

    private static Stream<Packet> packets() {
        String numbered = QueueCodes.privateQueue(Crossing.SOURCE, 4);
        Stream<Packet> messages = Crossing.seeds(
                        new MsmqMessage.Queues(
                                "DIRECT=OS:hub\\private$\\q", "DIRECT=TCP:10.0.0.1\\acks", "DIRECT=http://till/msmq/r"),
                        new MsmqMessage.Queues(
                                numbered,
                                QueueCodes.privateQueue(MsmqMessage.NO_ID.incarnation(), 1),
                                "PUBLIC=" + Crossing.SOURCE))
                .map(message -> new Packet.User(message, Crossing.SOURCE, Bytes.of(new byte[16]), 0, 0, ACK));
        return Stream.concat(
                messages,
                Stream.of(
                        ACK,
                        new Packet.Parameters(500, 20_000, 64),
                        new Packet.Establish(Crossing.SOURCE, Crossing.SOURCE, 1, 0x310, false)));
    }

    private static Packet read(Bytes bytes) {
        Packet packet = PacketReader.read(bytes);
        claim(PacketReader.lengthOf(bytes) <= bytes.length(), "it reads no further than its framing says");
        if (packet instanceof Packet.User user) {
            Crossing.check(user.message());
        }
        return packet;
    }

    private static <T> boolean survives(byte[] input, Function<Bytes, T> read, Function<T, Bytes> write) {
        T value;
        try {
            value = read.apply(Bytes.of(input));
        } catch (MalformedException e) {
            return false;
        }
        Bytes written = write.apply(value);
        claim(written.hasSameContent(write.apply(read.apply(written))), "it encodes alike a second time");
        return true;
    }
}
