package io.lanner.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The format's version, as one line of text. It is written last, so it also says that the store was set up. */
final class FormatFile {
    private static final int VERSION = 1;
    private static final String PREFIX = "Lanner data format ";

    private FormatFile() {}

    static ByteBuffer encode() {
        return ByteBuffer.wrap((PREFIX + VERSION + "\n").getBytes(US_ASCII));
    }

    static void check(Disk disk) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(64);
        try (DiskFile file = disk.open(FileNames.FORMAT, Disk.Access.READ)) {
            file.read(bytes, 0);
        }
        String text = new String(bytes.array(), 0, bytes.position(), US_ASCII).strip();
        if (text.equals(PREFIX + VERSION)) {
            return;
        }
        if (!text.matches(PREFIX + "[0-9]+")) {
            throw new DamageException(disk, FileNames.FORMAT, "it should read \"" + PREFIX + VERSION + "\"");
        }
        throw new MessageQueueException(
                ErrorCode.DATA_DIRECTORY_UNUSABLE,
                disk.describe("") + " has data format " + text.substring(PREFIX.length()) + " and this Lanner reads "
                        + VERSION + "; use the newer Lanner that wrote it");
    }
}
