package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Link;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends without waiting, up to a limit of unconfirmed messages. For one sending thread. */
final class SendWindow implements Link.Confirmation {
    private static final int PATIENCE_SECONDS = 60;

    private final Link link;
    private final int size;
    private final Semaphore room;
    private volatile @Nullable Throwable failure;

    SendWindow(Link link, int size) {
        this.link = link;
        this.size = size;
        this.room = new Semaphore(size);
    }

    void send(String queue, byte[] body) throws Exception {
        take(1);
        link.sendAsync(queue, body, this);
    }

    void awaitConfirmations() throws InterruptedException {
        take(size);
        room.release(size);
    }

    private void take(int places) throws InterruptedException {
        if (!room.tryAcquire(places, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new IllegalStateException("sends were left unconfirmed for " + PATIENCE_SECONDS + " seconds");
        }
        Throwable cause = failure;
        if (cause != null) {
            throw new IllegalStateException("a send failed: " + cause, cause);
        }
    }

    @Override
    public void onConfirmed() {
        room.release();
    }

    @Override
    public void onFailed(Throwable cause) {
        failure = cause;
        room.release();
    }
}
