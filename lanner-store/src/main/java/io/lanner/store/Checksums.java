package io.lanner.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** CRC32C, the store's one checksum. */
final class Checksums {
    private Checksums() {}

    static int of(ByteBuffer bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(offset, length));
        return (int) crc.getValue();
    }

    /** Also covers a value that is not stored with the bytes, so that they do not pass anywhere else. */
    static int salted(long salt, ByteBuffer bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Long.BYTES).putLong(0, salt));
        crc.update(bytes.slice(offset, length));
        return (int) crc.getValue();
    }
}
