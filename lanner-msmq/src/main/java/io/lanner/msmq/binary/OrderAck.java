package io.lanner.msmq.binary;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.msmq.model.Fields;
import io.lanner.msmq.model.MsmqMessage;
import io.netty.buffer.Unpooled;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Locale;
import java.util.UUID;

/**
 * The body of an order acknowledgment, or of a final one.
 *
 * @param of the message that a final one is about
 */
record OrderAck(long sequence, long number, long previous, MessageId of) {
    static final String QUEUE = "order_queue$";
    private static final int QUEUE_NUMBER = 4;
    private static final int BYTES = 36;

    static String queueAt(InetAddress machine) {
        return "DIRECT=TCP:" + NetUtil.toAddressString(machine) + "\\PRIVATE$\\" + QUEUE;
    }

    static String queueOf(UUID manager) {
        return QueueCodes.privateQueue(manager, QUEUE_NUMBER);
    }

    static boolean isOne(MsmqMessage message, UUID self) {
        String destination = message.queues().destination();
        return message.content().messageClass() != MsmqMessage.Content.NORMAL
                && (destination.toLowerCase(Locale.ROOT).endsWith("\\private$\\" + QUEUE)
                        || destination.equals(queueOf(self)));
    }

    static OrderAck read(Bytes body) {
        Fields in = new Fields(body);
        return new OrderAck(in.u64(), in.u32(), in.u32(), in.id());
    }

    Bytes write() {
        return Fields.contentOf(Fields.write(
                of,
                Unpooled.buffer(BYTES)
                        .writeLongLE(sequence)
                        .writeIntLE((int) number)
                        .writeIntLE((int) previous)));
    }
}
