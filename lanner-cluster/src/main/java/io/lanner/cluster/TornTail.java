package io.lanner.cluster;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;

/**
 * Cuts a write that a power cut has torn off the end of Ratis's open segment, which Ratis would take for damage. It fills the file with zeros
 * ahead of its entries, so a sector that was never written shows as zeros. Anything else that is wrong is left for Ratis to report.
 *
 * <pre>
 * header (8)   then for each entry:  length (varint)   protobuf   CRC32C of those two (4)
 * </pre>
 */
final class TornTail {
    private static final int HEADER_BYTES = 8;
    private static final int SECTOR_BYTES = 512;

    private TornTail() {}

    static void cutOff(Path segment) throws IOException {
        byte[] bytes = Files.readAllBytes(segment);
        int start = HEADER_BYTES;
        int end = endOfEntry(bytes, start);
        for (; isWhole(bytes, start, end); end = endOfEntry(bytes, start)) {
            start = end;
        }
        if (!isBlank(bytes, start, bytes.length) && hasBlankSector(bytes, start, end)) {
            try (FileChannel file = FileChannel.open(segment, StandardOpenOption.WRITE)) {
                file.truncate(start).force(true);
            }
        }
    }

    /** By its own word, which may be anything. */
    private static int endOfEntry(byte[] bytes, int start) {
        try {
            CodedInputStream in = CodedInputStream.newInstance(
                    bytes, Math.min(start, bytes.length), Math.max(0, bytes.length - start));
            long length = Integer.toUnsignedLong(in.readRawVarint32());
            long end = start + length + in.getTotalBytesRead() + Integer.BYTES;
            return end > bytes.length ? start + 1 : (int) end;
        } catch (IOException noLength) {
            return start + 1;
        }
    }

    private static boolean isWhole(byte[] bytes, int start, int end) {
        if (end - start <= 1 + Integer.BYTES) {
            return false;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, end - start - Integer.BYTES);
        return (int) checksum.getValue() == ByteBuffer.wrap(bytes).getInt(end - Integer.BYTES);
    }

    private static boolean hasBlankSector(byte[] bytes, int start, int end) {
        for (int from = start; from < end; from += SECTOR_BYTES - from % SECTOR_BYTES) {
            if (isBlank(bytes, from, Math.min(bytes.length, from + SECTOR_BYTES - from % SECTOR_BYTES))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isBlank(byte[] bytes, int from, int to) {
        return IntStream.range(from, to).allMatch(at -> bytes[at] == 0);
    }
}
