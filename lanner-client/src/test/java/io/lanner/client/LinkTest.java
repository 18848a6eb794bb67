package io.lanner.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Request;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class LinkTest {
    private final ReentrantLock lock = new ReentrantLock();
    private final BlockingQueue<Thread> writers = new LinkedBlockingQueue<>();
    private final Semaphore writable = new Semaphore(0);
    private final Link link =
            new Link(new Dialer.Line(new SlowTransport(), Credential.NONE, true, OptionalInt.empty()), lock);

    @Test
    void aSmallRequestIsLeftToTheThreadThatWrites() throws InterruptedException {
        Thread first = send(1);
        writers.take();

        send(1).join();
        writable.release(2);

        assertThat(writers.take()).isSameAs(first);
    }

    @Test
    void aSenderWithABacklogTakesTheWritingOver() throws InterruptedException {
        Thread first = send(1);
        writers.take();
        Thread bulk = send(Protocol.BODY_PART_BYTES);
        Awaitility.await().until(() -> bulk.getState() == Thread.State.WAITING);

        writable.release();
        first.join();

        assertThat(writers.take()).isSameAs(bulk);
        writable.release();
    }

    private Thread send(int bytes) {
        Thread thread = new Thread(() -> {
            lock.lock();
            try {
                link.append(new Request.Frame(1, 1, new Request.Upload(1, Bytes.of(new byte[bytes]), true)));
                link.flush();
            } finally {
                lock.unlock();
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private final class SlowTransport implements Transport {
        @Override
        public void read(ByteBuffer into) {}

        @Override
        public void write(Bytes bytes) {
            writers.add(Thread.currentThread());
            writable.acquireUninterruptibly();
        }

        @Override
        public void close() {}
    }
}
