package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;

import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.binary.Packet.User;
import io.lanner.msmq.model.Fields;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import java.util.UUID;

/** Decodes packets, or throws a {@link MalformedException}. Windows leaves reserved fields and padding as they happen to be, so those are ignored. */
final class PacketReader {
    private record Head(int flags, int size, long reachSeconds) {
        boolean has(int flag) {
            return (flags & flag) != 0;
        }

        /** A message's size leaves out the session header behind it. */
        int trailerBytes() {
            return has(Packet.HAS_SESSION_HEADER) && !has(Packet.INTERNAL) ? Packet.SessionAck.BYTES : 0;
        }
    }

    private PacketReader() {}

    /** All the bytes that belong to the packet that begins so. */
    static int lengthOf(Bytes start) {
        Head head = readHead(new Fields(start));
        return head.size() + head.trailerBytes();
    }

    private static Head readHead(Fields in) {
        int version = in.u8();
        in.take(1);
        int flags = in.u16();
        check(version == Packet.VERSION && in.u32() == Packet.SIGNATURE, "it does not speak MSMQ's binary protocol");
        long size = in.u32();
        if (size <= Packet.HEAD_BYTES || size > MsmqMessage.MOST_BYTES) {
            throw new MalformedException("a packet has " + size + " bytes, and the limit is " + MsmqMessage.MOST_BYTES);
        }
        return new Head(flags, (int) size, in.u32());
    }

    /** What it returns has views of the bytes. */
    static Packet read(Bytes bytes) {
        Fields all = new Fields(bytes);
        Head head = readHead(new Fields(bytes));
        Fields in = new Fields(all.take(head.size()));
        in.take(Packet.HEAD_BYTES);
        return head.has(Packet.INTERNAL) ? readInternal(in) : readUser(head, in, all);
    }

    private static Packet readInternal(Fields in) {
        in.take(2);
        int flags = in.u16();
        return switch (flags & 0xF) {
            case Packet.SessionAck.TYPE -> readAck(in);
            case Packet.Establish.TYPE ->
                new Packet.Establish(in.guid(), in.guid(), in.u32(), in.u16(), (flags & Packet.Establish.REFUSED) != 0);
            case Packet.Parameters.TYPE -> new Packet.Parameters(in.u32(), in.u32(), (int) (in.u32() >>> 16));
            default -> throw new MalformedException("an internal packet is of an unknown type");
        };
    }

    private static Packet.SessionAck readAck(Fields in) {
        return new Packet.SessionAck(in.u16(), in.u16(), (int) in.u32(), in.u16(), in.u16(), (int) in.u32() & 0xFFFF);
    }

    /** The headers behind the properties are for tracing, SOAP and multiple destinations, and are passed over. */
    private static User readUser(Head head, Fields in, Fields trailer) {
        UUID source = in.guid();
        UUID manager = in.guid();
        long receiveSeconds = in.u32();
        MsmqMessage.Times times = new MsmqMessage.Times(in.u32(), head.reachSeconds(), receiveSeconds);
        MessageId id = new MessageId(source, (int) in.u32());
        long flags = in.u32();
        boolean recoverable = (flags & User.RECOVERABLE) != 0;
        check((flags & User.HAS_PROPERTIES) != 0, "a message has no properties");
        check(recoverable || (flags & User.HAS_TRANSACTION) == 0, "a transactional message is not recoverable");
        MsmqMessage.Queues queues = QueueCodes.read(flags, source, manager, in);
        in.take((flags & User.HAS_CONNECTOR_TYPE) == 0 ? 0 : 16);
        MsmqMessage.Transactional transactional = (flags & User.HAS_TRANSACTION) == 0 ? null : readTransaction(in);
        Bytes security = (flags & User.HAS_SECURITY) == 0 ? Bytes.EMPTY : readSecurity(in);

        MsmqMessage.Handling handling = new MsmqMessage.Handling(
                head.flags() & 7,
                recoverable,
                (flags & User.JOURNAL) != 0,
                (flags & User.DEAD_LETTER) != 0,
                in.u8() & 0xF);
        int labelUnits = in.u8();
        check(labelUnits <= Limits.MESSAGE_LABEL_CHARS + 1, "a label is too long");
        int messageClass = in.u16();
        MessageId correlation = in.id();
        int bodyType = (int) in.u32();
        int appSpecific = (int) in.u32();
        long bodyBytes = in.u32();
        in.take(4); // The room that was allocated for the body.
        int privacy = (int) in.u32();
        int hash = (int) in.u32();
        int cipher = (int) in.u32();
        long extensionBytes = in.u32();
        MsmqMessage.Content content = new MsmqMessage.Content(
                in.text(2 * labelUnits),
                messageClass,
                correlation,
                bodyType,
                appSpecific,
                hash,
                in.take(extensionBytes),
                in.take(bodyBytes));
        return new User(
                new MsmqMessage(id, times, handling, queues, content, transactional),
                manager,
                security,
                privacy,
                cipher,
                head.trailerBytes() == 0 ? null : readAck(trailer));
    }

    private static MsmqMessage.Transactional readTransaction(Fields in) {
        long flags = in.u32();
        Slot slot = new Slot(in.u64(), in.u32(), in.u32(), (flags & User.FIRST) != 0, (flags & User.LAST) != 0);
        check(slot.previous() < slot.number(), "a transactional message does not come after its predecessor");
        in.take((flags & User.HAS_CONNECTOR) == 0 ? 0 : 16);
        int number = (int) (flags >>> User.TRANSACTION_SHIFT) % MsmqMessage.Transactional.NUMBERS;
        return new MsmqMessage.Transactional(slot, number, (flags & User.FINAL_ACK) != 0);
    }

    /** By its sizes, since its flags do not always say what it has. */
    private static Bytes readSecurity(Fields in) {
        int start = in.position();
        in.take(2);
        for (long size : new long[] {in.u16(), in.u16(), in.u16(), in.u32(), in.u32()}) {
            in.take(size);
            in.align();
        }
        return in.since(start);
    }
}
