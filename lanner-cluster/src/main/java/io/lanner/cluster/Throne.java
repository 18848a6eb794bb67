package io.lanner.cluster;

import io.lanner.embedded.Host;
import io.lanner.engine.Mandate;

/** What a replica runs while it leads. One thread makes all calls but {@link Service#host}. */
public interface Throne {
    /** Opens the store by {@link io.lanner.embedded.ReplicaDirectory#lead}, and starts all that takes work. If that fails, it leaves none of it. */
    Service take(Mandate mandate);

    /** A queue manager that serves. */
    interface Service {
        Host host();

        /** Returns once the store is closed. If the queue manager still runs, it finishes what is under way first. */
        void close();
    }
}
