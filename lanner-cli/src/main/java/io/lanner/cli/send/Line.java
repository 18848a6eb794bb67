package io.lanner.cli.send;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.core.Limits;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;

/** The bytes between two line feeds. It can be sent more than once, until it is released. */
interface Line {
    long size();

    long checksum();

    Message toMessage(MessageBuilder builder) throws IOException;

    default void release() throws IOException {}

    /** Part of a block that nobody will write to again. */
    final class InBlock implements Line {
        private final byte[] block;
        private final int offset;
        private final int length;

        InBlock(byte[] block, int offset, int length) {
            this.block = block;
            this.offset = offset;
            this.length = length;
        }

        @Override
        public long size() {
            return length;
        }

        @Override
        public long checksum() {
            CRC32C crc = new CRC32C();
            crc.update(block, offset, length);
            return crc.getValue();
        }

        @Override
        public Message toMessage(MessageBuilder builder) {
            return builder.body(block, offset, length).build();
        }
    }

    /** A line too long for memory, in a temporary file. */
    final class InFile implements Line {
        private final FileChannel file;
        private final CRC32C crc = new CRC32C();
        private long size;

        InFile() throws IOException {
            file = FileChannel.open(
                    Files.createTempFile("lanner-", ".line"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }

        void append(byte[] bytes, int offset, int length) throws IOException {
            size += length;
            Limits.checkBody(size);
            crc.update(bytes, offset, length);
            Channels.newOutputStream(file).write(bytes, offset, length);
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public long checksum() {
            return crc.getValue();
        }

        @Override
        public Message toMessage(MessageBuilder builder) throws IOException {
            return builder.body(Channels.newInputStream(file.position(0))).build();
        }

        @Override
        public void release() throws IOException {
            file.close();
        }
    }
}
