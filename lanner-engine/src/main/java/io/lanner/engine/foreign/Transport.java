package io.lanner.engine.foreign;

import io.lanner.core.DeadLetter;
import io.lanner.core.address.Machine;
import java.util.List;

/** Takes messages to machines that run MSMQ. It keeps nothing: after any failure the engine hands them over again. Its calls must not block. */
public interface Transport {
    /** Whether the operator has allowed it. */
    boolean lists(Machine machine);

    /** Begins to connect for the queue at that address. */
    Shipment open(String destination, Listener listener);

    /** Messages for one queue, on one connection. */
    interface Shipment {
        /** In this order. */
        void send(List<Departure> batch);

        void close();
    }

    /** Any thread may call it. */
    interface Listener {
        /** It is connected. */
        void onOpened();

        /** The other machine has answered for the whole of one batch. */
        void onBatchTaken();

        /** For one that is not transactional; the others wait for {@link Border#onOrderAcknowledged}. */
        void onDelivered(Departure message);

        void onRefused(Departure message, DeadLetter why);

        /** Ends the shipment. */
        void onBroken(String reason);
    }
}
