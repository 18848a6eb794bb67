package io.lanner.msmq;

import io.lanner.core.wire.Bytes;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.io.Writer;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Records packets, so that a mismatch with Windows can be reported. Thread-safe. */
public final class Capture implements AutoCloseable {
    private static final long MOST_BYTES = 64 << 20;
    private static final System.Logger LOG = System.getLogger(Capture.class.getName());

    private volatile @Nullable Writer file;
    private long recordedBytes;

    /** Into a new file there, which only its owner can read; with null, nowhere. */
    Capture(@Nullable Path directory) throws IOException {
        if (directory != null) {
            Path path = Files.createTempFile(Files.createDirectories(directory), "msmq-", ".txt");
            file = Files.newBufferedWriter(path);
            LOG.log(Level.WARNING, "MSMQ's packets, with their bodies, are recorded in " + path);
        }
    }

    public boolean isOn() {
        return file != null;
    }

    public void record(String protocol, SocketAddress peer, boolean incoming, Bytes packet) {
        if (isOn()) {
            append(
                    Instant.now() + " " + protocol + (incoming ? " from " : " to ") + peer + ", " + packet.length()
                            + " bytes\n"
                            + ByteBufUtil.prettyHexDump(
                                    Unpooled.wrappedBuffer(packet.array(), packet.offset(), packet.length()))
                            + "\n\n",
                    packet.length());
        }
    }

    private synchronized void append(String text, int bytes) {
        Writer open = file;
        recordedBytes += bytes;
        try {
            if (open != null) {
                open.append(text).flush();
            }
            if (open != null && recordedBytes > MOST_BYTES) {
                LOG.log(Level.WARNING, "No more of MSMQ's packets are recorded, since they have passed 64 MiB");
                close();
            }
        } catch (IOException e) {
            LOG.log(Level.WARNING, "No more of MSMQ's packets are recorded: " + e);
            close();
        }
    }

    @Override
    public synchronized void close() {
        try (Writer open = file) {
            file = null;
        } catch (IOException toldAlready) {
            // Each record was flushed.
        }
    }
}
