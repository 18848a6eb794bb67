package io.lanner.msmq.srmp;

import io.lanner.core.MessageId;
import io.lanner.msmq.model.MsmqMessage;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one POST carries.
 *
 * @param identified whether its id counts, which it does only beside an {@code Msmq} element
 * @param stream null unless it is transactional
 */
record SrmpMessage(
        MsmqMessage message,
        boolean identified,
        @Nullable Stream stream,
        @Nullable Report report,
        @Nullable StreamReceipt receipt) {
    static final String SOAP = "http://schemas.xmlsoap.org/soap/envelope/";
    static final String SRMP = "http://schemas.xmlsoap.org/srmp/";
    static final String ROUTING = "http://schemas.xmlsoap.org/rp/";
    static final String MSMQ = "msmq.namespace.xml";

    /** Starts a label, and an address that is no URL. */
    static final String PREFIX = "MSMQ:";

    static final String DIRECT = "DIRECT=";

    /** The time that stands for never. */
    static final long END_OF_TIME = Integer.MAX_VALUE;

    /** The address for receipts is empty but in a stream's first message. */
    record Stream(UUID source, String receiptsTo) {}

    /** A delivery or a commitment receipt; the message's class says which. */
    record Report(long atSeconds, MessageId of) {}

    /** With a report beside it, it is the final receipt of that one message. */
    record StreamReceipt(UUID source, long sequence, long number) {}

    boolean isReceipt() {
        return report != null || receipt != null;
    }
}
