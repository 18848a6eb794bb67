package io.lanner.engine.foreign;

import io.lanner.core.Acknowledgment;
import java.util.UUID;
import java.util.function.Consumer;

/** The engine as a {@link Transport} sees it. Any thread may call it. If the engine stops meanwhile, nothing may be heard. */
public interface Border {
    /** The local user as whom every MSMQ machine acts. */
    String USER = "msmq";

    /** The queue of this machine's to which MSMQ returns what it refuses, if the sender has named no other. It is never created. */
    String RETURNS = "./private$/returns_queue$";

    /** No message leaves with a number from here up, as an unsigned 32-bit one. The rest are for the transport's own packets. */
    long MESSAGE_NUMBERS = 2_654_435_761L;

    /** This queue manager's id. */
    UUID self();

    void use(Transport transport);

    /** Arrivals are decided in order, and each answer comes once it is on disk. */
    void land(Arrival arrival, Consumer<Landing> then);

    /** Its queue's machine has a sequence that was sent from here, up to that number. */
    void onOrderAcknowledged(long sequence, long through);

    /** The last word on one message of such a sequence, with the number in its id. {@code then} runs once that is on disk. */
    void onFinalAcknowledgment(long sequence, long number, int messageNumber, Acknowledgment outcome, Runnable then);
}
