package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.binary.Packet.User;
import io.lanner.msmq.model.Fields;
import io.lanner.msmq.model.MsmqMessage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** Encodes packets, with zeros in what is reserved. */
final class PacketWriter {
    private static final int SIZE_AT = 8;
    private static final int INTERNAL_PRIORITY = 3;
    private static final int PADDING = 0x5A;

    private PacketWriter() {}

    static Bytes write(Packet packet) {
        if (packet instanceof User user) {
            return writeUser(user);
        }
        ByteBuf out = Unpooled.buffer(64);
        int flags = INTERNAL_PRIORITY
                | Packet.INTERNAL
                | (packet instanceof Packet.SessionAck ? Packet.HAS_SESSION_HEADER : 0);
        writeHead(flags, MsmqMessage.Times.UNLIMITED, out).writeZero(2);
        if (packet instanceof Packet.Establish establish) {
            out.writeShortLE(Packet.Establish.TYPE | (establish.refused() ? Packet.Establish.REFUSED : 0));
            Fields.write(establish.server(), Fields.write(establish.client(), out));
            out.writeIntLE((int) establish.stamp())
                    .writeShortLE(establish.system())
                    .writeZero(2);
            while (out.writerIndex() < Packet.Establish.BYTES) {
                out.writeByte(PADDING);
            }
        } else if (packet instanceof Packet.Parameters parameters) {
            out.writeShortLE(Packet.Parameters.TYPE)
                    .writeIntLE((int) parameters.recoverableAckMs())
                    .writeIntLE((int) parameters.ackMs());
            out.writeZero(2).writeShortLE(parameters.window());
        } else {
            writeAck((Packet.SessionAck) packet, out.writeShortLE(Packet.SessionAck.TYPE));
        }
        return Fields.contentOf(out.setIntLE(SIZE_AT, out.writerIndex()));
    }

    private static ByteBuf writeHead(int flags, long reachSeconds, ByteBuf out) {
        return out.writeShortLE(Packet.VERSION)
                .writeShortLE(flags)
                .writeIntLE(Packet.SIGNATURE)
                .writeZero(4)
                .writeIntLE((int) reachSeconds);
    }

    private static void writeAck(Packet.SessionAck ack, ByteBuf out) {
        out.writeShortLE(ack.received()).writeShortLE(ack.firstStored()).writeIntLE(ack.stored());
        out.writeShortLE(ack.sent())
                .writeShortLE(ack.sentRecoverable())
                .writeShortLE(ack.window())
                .writeZero(2);
    }

    private static Bytes writeUser(User user) {
        MsmqMessage message = user.message();
        MsmqMessage.Handling handling = message.handling();
        ByteBuf out = Unpooled.buffer(512 + message.content().body().length());
        writeHead(
                handling.priority() | (user.ack() == null ? 0 : Packet.HAS_SESSION_HEADER),
                message.times().toReachQueue(),
                out);
        Fields.write(user.manager(), Fields.write(message.id().incarnation(), out));
        out.writeIntLE((int) message.times().toBeReceived())
                .writeIntLE((int) message.times().sent())
                .writeIntLE(message.id().counter());
        int flagsAt = out.writerIndex();
        int flags = QueueCodes.write(message.queues(), user.manager(), out.writeZero(4))
                | User.HAS_PROPERTIES
                | (handling.recoverable() ? User.RECOVERABLE : 0)
                | (handling.deadLetter() ? User.DEAD_LETTER : 0)
                | (handling.journal() ? User.JOURNAL : 0)
                | (user.security().length() > 0 ? User.HAS_SECURITY : 0)
                | (message.transactional() != null ? User.HAS_TRANSACTION : 0);
        out.setIntLE(flagsAt, flags);
        if (message.transactional() != null) {
            writeTransaction(message.transactional(), out);
        }
        writeProperties(user, Fields.write(user.security(), out));
        check(out.writerIndex() <= MsmqMessage.MOST_BYTES, "with its headers it is over MSMQ's limit of 4 MiB");
        out.setIntLE(SIZE_AT, out.writerIndex());
        if (user.ack() != null) {
            writeAck(user.ack(), out);
        }
        return Fields.contentOf(out);
    }

    private static void writeTransaction(MsmqMessage.Transactional transactional, ByteBuf out) {
        Slot slot = transactional.slot();
        out.writeIntLE(transactional.transaction() << User.TRANSACTION_SHIFT
                | (transactional.wantsFinalAcknowledgment() ? User.FINAL_ACK : 0)
                | (slot.first() ? User.FIRST : 0)
                | (slot.last() ? User.LAST : 0));
        out.writeLongLE(slot.sequence()).writeIntLE((int) slot.number()).writeIntLE((int) slot.previous());
    }

    private static void writeProperties(User user, ByteBuf out) {
        MsmqMessage.Content content = user.message().content();
        byte[] label = (content.label().isEmpty() ? "" : content.label() + '\0').getBytes(UTF_16LE);
        out.writeByte(user.message().handling().acknowledge())
                .writeByte(label.length / 2)
                .writeShortLE(content.messageClass());
        Fields.write(content.correlation(), out).writeIntLE(content.bodyType()).writeIntLE(content.appSpecific());
        out.writeIntLE(content.body().length()).writeIntLE(content.body().length());
        out.writeIntLE(user.privacy())
                .writeIntLE(content.hashAlgorithm())
                .writeIntLE(user.cipher())
                .writeIntLE(content.extension().length());
        Fields.write(content.body(), Fields.write(content.extension(), out.writeBytes(label)))
                .writeZero(-out.writerIndex() & 3);
    }
}
