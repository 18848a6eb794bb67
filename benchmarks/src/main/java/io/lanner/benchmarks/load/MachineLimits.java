package io.lanner.benchmarks.load;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.nio.file.ExtendedOpenOption;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Random;

/** What the disk and the loopback allow one Java thread. */
final class MachineLimits {
    private static final int PAGE = 4096;
    private static final int MIB = 1 << 20;
    private static final int FILE_BYTES = 128 * MIB;

    private interface Step {
        void run(long index) throws IOException;
    }

    private final Path directory;
    private final long windowNs;

    MachineLimits(Path directory, Timing timing) {
        this.directory = directory;
        this.windowNs = timing.windowMs() * 1_000_000 / Timing.WINDOWS;
    }

    Fields run(int messageBytes) throws Exception {
        Path file = directory.resolve("overwritten");
        Fields result = new Fields().with("roundTrips", roundTripsPerSecond(messageBytes, index -> {}));
        double overwrite;
        try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE)) {
            // Small writes keep the page cache's folios small, so that a small sync writes little.
            for (ByteBuffer zeros = ByteBuffer.allocateDirect(PAGE); channel.position() < FILE_BYTES; ) {
                channel.write(zeros.clear());
            }
            channel.force(true);
            Step writeAndSync = writer(channel, messageBytes, FILE_BYTES, true);
            result.with("syncs", perSecond(writeAndSync))
                    .with("floor", roundTripsPerSecond(messageBytes, writeAndSync));
            overwrite = perSecond(writer(channel, MIB, FILE_BYTES, true));
        }
        double append;
        try (FileChannel channel = FileChannel.open(directory.resolve("appended"), CREATE, TRUNCATE_EXISTING, WRITE)) {
            append = perSecond(writer(channel, MIB, Long.MAX_VALUE, true));
        }
        double direct = 0;
        try (FileChannel channel = FileChannel.open(file, WRITE, DSYNC, ExtendedOpenOption.DIRECT)) {
            for (int mib : new int[] {1, 4}) {
                direct = Math.max(direct, mib * perSecond(writer(channel, mib * MIB, FILE_BYTES, false)));
            }
        } catch (IOException | UnsupportedOperationException e) {
            System.err.println("this file system has no direct writes: " + e);
        }
        return result.with("syncedMiBs", Math.max(direct, Math.max(append, overwrite)))
                .with("appendMiBs", append)
                .with("overwriteMiBs", overwrite)
                .with("directMiBs", direct);
    }

    private static Step writer(FileChannel channel, int bytes, long wrapAt, boolean sync) {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes + 2 * PAGE)
                .alignedSlice(PAGE)
                .put(noise)
                .flip();
        return index -> {
            long position = index % (wrapAt / bytes) * bytes;
            for (buffer.rewind(); buffer.hasRemaining(); ) {
                position += channel.write(buffer, position);
            }
            if (sync) {
                channel.force(false);
            }
        };
    }

    private double roundTripsPerSecond(int requestBytes, Step beforeReply) throws Exception {
        Crew server = new Crew();
        double rate;
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
            server.start("echo", () -> answer(listener, requestBytes, beforeReply));
            client.setTcpNoDelay(true);
            byte[] request = new byte[requestBytes];
            rate = perSecond(index -> {
                client.getOutputStream().write(request);
                if (client.getInputStream().read() < 0) {
                    throw new IOException("the echo ended");
                }
            });
        }
        server.awaitEnd();
        return rate;
    }

    private static void answer(ServerSocket listener, int requestBytes, Step beforeReply) throws IOException {
        try (Socket socket = listener.accept()) {
            socket.setTcpNoDelay(true);
            byte[] request = new byte[requestBytes];
            for (long i = 0; socket.getInputStream().readNBytes(request, 0, requestBytes) == requestBytes; i++) {
                beforeReply.run(i);
                socket.getOutputStream().write(1);
            }
        }
    }

    /** The best window: a limit that was set too low would lower Lanner's targets. */
    private double perSecond(Step step) throws IOException {
        double best = 0;
        long index = 0;
        for (int window = 0; window < Timing.WINDOWS; window++) {
            long first = index;
            long startNs = System.nanoTime();
            do {
                step.run(index++);
            } while (System.nanoTime() - startNs < windowNs);
            best = Math.max(best, (index - first) * 1e9 / (System.nanoTime() - startNs));
        }
        return best;
    }
}
