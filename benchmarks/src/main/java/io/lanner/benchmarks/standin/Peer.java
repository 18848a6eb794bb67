package io.lanner.benchmarks.standin;

import static io.lanner.benchmarks.standin.Values.FALSE;
import static io.lanner.benchmarks.standin.Values.NULL;
import static io.lanner.benchmarks.standin.Values.TRUE;
import static io.lanner.benchmarks.standin.Values.composite;
import static io.lanner.benchmarks.standin.Values.number;

import io.lanner.benchmarks.standin.Values.Composite;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** One connection. It accepts everything at once, passes messages on as they are, and ignores outcomes and transactions. */
final class Peer {
    private static final int OPEN = 0x10;
    private static final int BEGIN = 0x11;
    private static final int ATTACH = 0x12;
    private static final int FLOW = 0x13;
    private static final int TRANSFER = 0x14;
    private static final int DISPOSITION = 0x15;
    private static final int DETACH = 0x16;
    private static final int COORDINATOR = 0x30;
    private static final int DECLARE = 0x31;
    private static final int TRANSACTIONAL_STATE = 0x34;
    private static final int PROTOCOL_HEADER = 0x414D5150;
    private static final byte[] PLENTY = number(Integer.MAX_VALUE);
    private static final byte[] ZERO = number(0);
    private static final byte[] NAME = {(byte) 0xA1, 1, 's'};
    private static final byte[] ID = {(byte) 0xA0, 1, 0};
    private static final byte[] ACCEPTED = composite(0x24);
    private static final byte[] DECLARED = composite(0x33, ID);
    private static final byte[] NOTHING = {};

    /** Its messages, and the links that take them in turn. */
    static final class Queue {
        private final ArrayDeque<byte[]> messages = new ArrayDeque<>();
        private final ArrayDeque<Consumer> consumers = new ArrayDeque<>();

        private void deliver() {
            for (int passed = 0; !messages.isEmpty() && passed < consumers.size(); ) {
                Consumer next = consumers.remove();
                consumers.add(next);
                if (next.sent < next.limit) {
                    next.send(messages.remove());
                    passed = 0;
                } else {
                    passed++;
                }
            }
        }
    }

    private final class Consumer {
        private final int session;
        private final byte[] handle;
        private final Queue queue;
        private int sent;
        private int limit;

        Consumer(int session, byte[] handle, Queue queue) {
            this.session = session;
            this.handle = handle;
            this.queue = queue;
        }

        void send(byte[] message) {
            byte[] tag = number(sent++);
            tag[0] = (byte) 0xA0;
            tag[1] = 3;
            write(session, composite(TRANSFER, handle, number(transfers[session]++), tag, ZERO), message);
        }
    }

    private final SocketChannel socket;
    private final Map<ByteBuffer, Queue> queues;
    private final Map<Integer, Queue> targets = new HashMap<>();
    private final Map<Integer, Consumer> consumers = new HashMap<>();
    private final int[] transfers = new int[16];
    private final ByteBuffer input = ByteBuffer.allocateDirect(1 << 20);
    private ByteBuffer output = ByteBuffer.allocateDirect(1 << 20);

    Peer(SocketChannel socket, Map<ByteBuffer, Queue> queues) {
        this.socket = socket;
        this.queues = queues;
    }

    /** False at the connection's end. */
    boolean read() throws IOException {
        int count = socket.read(input);
        input.flip();
        while (input.remaining() >= Long.BYTES) {
            int at = input.position();
            int size = input.getInt(at);
            if (size == PROTOCOL_HEADER) {
                output.putLong(input.getLong());
            } else if (size > input.remaining()) {
                break;
            } else {
                onFrame(input.getShort(at + 6), input.slice(at + 8, size - 8));
                input.position(at + size);
            }
        }
        input.compact();
        return count >= 0;
    }

    /** False if some is left. */
    boolean flush() throws IOException {
        if (output.position() > 0) {
            socket.write(output.flip());
            output.compact();
        }
        return output.position() == 0;
    }

    void leave() {
        consumers.values().forEach(consumer -> consumer.queue.consumers.remove(consumer));
    }

    private void onFrame(int session, ByteBuffer body) {
        Composite frame = Composite.read(body);
        switch (frame.descriptor()) {
            case OPEN -> reply(session, OPEN, NAME);
            case BEGIN -> reply(session, BEGIN, new byte[] {0x60, 0, (byte) session}, ZERO, PLENTY, PLENTY);
            case ATTACH -> attach(session, frame);
            case FLOW -> credit(session, frame);
            case TRANSFER -> take(session, frame, body);
            case DISPOSITION -> {}
            case DETACH -> {
                Consumer gone = consumers.remove(key(session, frame, 0));
                if (gone != null) {
                    gone.queue.consumers.remove(gone);
                }
                reply(session, DETACH, frame.field(0), TRUE);
            }
            default -> reply(session, frame.descriptor());
        }
    }

    private void attach(int session, Composite frame) {
        boolean receives = frame.isTrue(2);
        byte[] handle = frame.field(1);
        reply(
                session,
                ATTACH,
                frame.field(0),
                handle,
                receives ? FALSE : TRUE,
                frame.field(3),
                frame.field(4),
                frame.field(5),
                frame.field(6),
                NULL,
                NULL,
                ZERO);
        Composite terminus = frame.composite(receives ? 5 : 6);
        Queue queue = queues.computeIfAbsent(ByteBuffer.wrap(terminus.field(0)), address -> new Queue());
        if (receives) {
            Consumer consumer = new Consumer(session, handle, queue);
            consumers.put(key(session, frame, 1), consumer);
            queue.consumers.add(consumer);
            return;
        }
        if (terminus.descriptor() != COORDINATOR) {
            targets.put(key(session, frame, 1), queue);
        }
        reply(session, FLOW, NULL, PLENTY, number(transfers[session]), PLENTY, handle, ZERO, PLENTY);
    }

    private void credit(int session, Composite frame) {
        Consumer consumer = frame.has(4) ? consumers.get(key(session, frame, 4)) : null;
        if (consumer != null) {
            consumer.limit = frame.number(5) + frame.number(6);
            consumer.queue.deliver();
            if (frame.isTrue(8)) {
                consumer.sent = consumer.limit;
                reply(
                        session,
                        FLOW,
                        frame.field(2),
                        PLENTY,
                        number(transfers[session]),
                        PLENTY,
                        consumer.handle,
                        number(consumer.sent),
                        ZERO,
                        NULL,
                        TRUE);
            }
        }
    }

    private void take(int session, Composite frame, ByteBuffer payload) {
        Queue queue = targets.get(key(session, frame, 0));
        byte[] state = frame.has(7) ? composite(TRANSACTIONAL_STATE, ID, ACCEPTED) : ACCEPTED;
        if (queue != null) {
            byte[] message = new byte[payload.remaining()];
            payload.get(message);
            queue.messages.add(message);
            queue.deliver();
        } else if (Composite.read(payload.position(payload.position() + 3)).descriptor() == DECLARE) {
            state = DECLARED;
        }
        if (!frame.isTrue(4)) {
            reply(session, DISPOSITION, TRUE, frame.field(1), NULL, TRUE, state);
        }
    }

    private static int key(int session, Composite frame, int handleField) {
        return session << 16 | frame.number(handleField);
    }

    private void reply(int session, int performative, byte[]... fields) {
        write(session, composite(performative, fields), NOTHING);
    }

    private void write(int session, byte[] performative, byte[] payload) {
        int size = 8 + performative.length + payload.length;
        if (output.remaining() < size) {
            output = ByteBuffer.allocateDirect(2 * output.capacity()).put(output.flip());
        }
        output.putInt(size).putInt(0x0200_0000 | session).put(performative).put(payload);
    }
}
