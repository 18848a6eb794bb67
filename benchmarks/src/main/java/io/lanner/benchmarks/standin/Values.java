package io.lanner.benchmarks.standin;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Just enough of AMQP's type system to find a field and to send it back. A library's codec would be a cost of its own. */
final class Values {
    static final byte[] NULL = {0x40};
    static final byte[] TRUE = {0x41};
    static final byte[] FALSE = {0x42};

    private Values() {}

    /** A described list. Its fields stay encoded. */
    record Composite(int descriptor, List<byte[]> fields) {
        static Composite read(ByteBuffer in) {
            int descriptor = in.get(in.position() + 2);
            int code = in.position(in.position() + 3).get() & 0xFF;
            int count = code == 0x45 ? 0 : code == 0xC0 ? in.getShort() & 0xFF : (int) in.getLong();
            List<byte[]> fields = new ArrayList<>(count);
            while (fields.size() < count) {
                byte[] field = new byte[lengthAt(in, in.position())];
                in.get(field);
                fields.add(field);
            }
            return new Composite(descriptor, fields);
        }

        byte[] field(int index) {
            return index < fields.size() ? fields.get(index) : NULL;
        }

        boolean has(int index) {
            return field(index)[0] != NULL[0];
        }

        boolean isTrue(int index) {
            return field(index)[0] == TRUE[0];
        }

        int number(int index) {
            ByteBuffer field = ByteBuffer.wrap(field(index));
            return field.limit() == 1 ? 0 : field.limit() == 2 ? field.get(1) & 0xFF : field.getInt(1);
        }

        Composite composite(int index) {
            return read(ByteBuffer.wrap(field(index)));
        }
    }

    static byte[] number(int value) {
        return ByteBuffer.allocate(5).put((byte) 0x70).putInt(value).array();
    }

    static byte[] composite(int descriptor, byte[]... fields) {
        int length = Integer.BYTES;
        for (byte[] field : fields) {
            length += field.length;
        }
        ByteBuffer out = ByteBuffer.allocate(8 + length)
                .putInt(0x0053_00D0 | descriptor << 8)
                .putInt(length)
                .putInt(fields.length);
        for (byte[] field : fields) {
            out.put(field);
        }
        return out.array();
    }

    /** A format code's first four bits give its width. */
    private static int lengthAt(ByteBuffer in, int at) {
        int category = (in.get(at) & 0xFF) >> 4;
        return 1
                + switch (category) {
                    case 0 -> {
                        int descriptor = lengthAt(in, at + 1);
                        yield descriptor + lengthAt(in, at + 1 + descriptor);
                    }
                    case 4 -> 0;
                    case 0xA, 0xC, 0xE -> 1 + (in.get(at + 1) & 0xFF);
                    case 0xB, 0xD, 0xF -> 4 + in.getInt(at + 1);
                    default -> 1 << (category - 5);
                };
    }
}
