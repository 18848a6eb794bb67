package io.lanner.benchmarks.load;

import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** An enterprise of three servers. The far one is its controller. */
record Trio(QueueManager near, QueueManager middle, QueueManager far) implements AutoCloseable {
    static final String NEAR = "near";
    static final String MIDDLE = "middle";
    static final String FAR = Endpoint.FAR;

    private static final long PATIENCE_NS = TimeUnit.MINUTES.toNanos(5);

    static Trio join(Endpoint near, Endpoint far) {
        Trio trio = new Trio(
                QueueManager.connect(near.forwardingTo(far).dataDirectory()),
                middleBeside(near),
                QueueManager.connect(far.dataDirectory()));
        trio.middle.machines().join(trio.far.machines().invite(), MIDDLE);
        return trio;
    }

    static QueueManager middleBeside(Endpoint near) {
        return QueueManager.connect(near.dataDirectory().resolveSibling(MIDDLE).resolve("data"));
    }

    static void await(String what, BooleanSupplier condition) {
        for (long startNs = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(5_000_000)) {
            if (System.nanoTime() - startNs > PATIENCE_NS) {
                throw new IllegalStateException("it waited in vain for " + what);
            }
        }
    }

    @Override
    public void close() {
        near.close();
        middle.close();
        far.close();
    }
}
