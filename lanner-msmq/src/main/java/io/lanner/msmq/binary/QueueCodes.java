package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.lanner.core.address.Address;
import io.lanner.msmq.model.Fields;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.netty.buffer.ByteBuf;
import java.util.UUID;

/** The ways in which a user header names a queue. Each has a code among the header's flags. */
final class QueueCodes {
    private static final int NONE = 0;
    private static final int AS_ADMINISTRATION = 1;
    private static final int ON_SOURCE = 2;
    private static final int ON_DESTINATION = 3;
    private static final int ON_ADMINISTRATIONS_MACHINE = 4;
    private static final int PUBLIC = 5;
    private static final int PRIVATE = 6;
    private static final int DIRECT = 7;
    private static final String DIRECT_PREFIX = "DIRECT=";

    private QueueCodes() {}

    static MsmqMessage.Queues read(long flags, UUID source, UUID manager, Fields in) {
        int destination = (int) (flags >>> Packet.User.DESTINATION_SHIFT) & 7;
        int administration = (int) (flags >>> Packet.User.ADMINISTRATION_SHIFT) & 7;
        int response = (int) (flags >>> Packet.User.RESPONSE_SHIFT) & 7;
        check(
                destination == ON_DESTINATION || destination == PUBLIC || destination == DIRECT,
                "a message names no destination");
        String to = read(destination, source, manager, in);
        String acknowledgments = read(administration, source, manager, in);
        if (response == ON_ADMINISTRATIONS_MACHINE) {
            check(
                    acknowledgments.startsWith("PRIVATE="),
                    "a response queue refers to a private administration queue, and there is none");
            UUID machine = ((Address.PrivateId) Address.parse(acknowledgments)).machine();
            return new MsmqMessage.Queues(to, acknowledgments, privateQueue(machine, (int) in.u32()));
        }
        return new MsmqMessage.Queues(
                to,
                acknowledgments,
                response == AS_ADMINISTRATION ? acknowledgments : read(response, source, manager, in));
    }

    private static String read(int code, UUID source, UUID manager, Fields in) {
        return switch (code) {
            case NONE -> "";
            case ON_SOURCE -> privateQueue(source, (int) in.u32());
            case ON_DESTINATION -> privateQueue(manager, (int) in.u32());
            case PUBLIC -> new Address.PublicId(in.guid(), false).formatName();
            case PRIVATE -> privateQueue(in.guid(), (int) in.u32());
            case DIRECT -> {
                String name = DIRECT_PREFIX + in.text(in.u16());
                check(name.length() <= MsmqMessage.FORMAT_NAME_CHARS, "a queue's format name is too long");
                in.align();
                yield name;
            }
            default -> throw new MalformedException("an administration queue has a response queue's code");
        };
    }

    static String privateQueue(UUID machine, int number) {
        return new Address.PrivateId(machine, number, false).formatName();
    }

    /** Returns their codes, as flags. */
    static int write(MsmqMessage.Queues queues, UUID manager, ByteBuf out) {
        return write(queues.destination(), manager, out) << Packet.User.DESTINATION_SHIFT
                | write(queues.administration(), manager, out) << Packet.User.ADMINISTRATION_SHIFT
                | write(queues.response(), manager, out) << Packet.User.RESPONSE_SHIFT;
    }

    private static int write(String formatName, UUID manager, ByteBuf out) {
        if (formatName.isEmpty()) {
            return NONE;
        } else if (formatName.startsWith(DIRECT_PREFIX)) {
            byte[] name = (formatName.substring(DIRECT_PREFIX.length()) + '\0').getBytes(UTF_16LE);
            out.writeShortLE(name.length).writeBytes(name).writeZero(-out.writerIndex() & 3);
            return DIRECT;
        }
        Address address = Address.parse(formatName);
        if (address instanceof Address.PublicId id && !id.journal()) {
            Fields.write(id.queue(), out);
            return PUBLIC;
        } else if (address instanceof Address.PrivateId id && !id.journal()) {
            boolean there = id.machine().equals(manager);
            (there ? out : Fields.write(id.machine(), out)).writeIntLE(id.number());
            return there ? ON_DESTINATION : PRIVATE;
        }
        throw new MalformedException("MSMQ has no place for an address such as " + formatName);
    }
}
