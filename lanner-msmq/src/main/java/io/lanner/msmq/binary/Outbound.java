package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;

import io.lanner.core.wire.Bytes;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A session's messages on their way out. Packets have no numbers: each end counts them, and the recoverable ones apart. */
final class Outbound {
    private static final int COUNTS = 0xFFFF;

    /**
     * A user message.
     *
     * @param onTaken runs when the other end has it, and a recoverable one on disk
     */
    record Parcel(Bytes packet, boolean recoverable, BooleanSupplier isWanted, Runnable onTaken) {}

    private final Session session;
    private final ArrayDeque<Parcel> unsent = new ArrayDeque<>();
    private final ArrayDeque<Parcel> unreceived = new ArrayDeque<>();
    private final Map<Integer, Parcel> unstored = new HashMap<>();
    private int window = 1;
    private int sent;
    private int sentRecoverable;

    Outbound(Session session) {
        this.session = session;
    }

    void setWindow(int theirs) {
        window = Math.max(1, Math.min(theirs, Session.WINDOW));
    }

    int sent() {
        return sent;
    }

    int sentRecoverable() {
        return sentRecoverable;
    }

    boolean isWaiting() {
        return !unreceived.isEmpty() || !unstored.isEmpty();
    }

    int backlog() {
        return unsent.size();
    }

    void send(Parcel parcel) {
        unsent.add(parcel);
        pump();
    }

    private void pump() {
        while (!unsent.isEmpty() && unreceived.size() < window && unstored.size() < COUNTS / 2 && !session.isClosed()) {
            Parcel parcel = unsent.remove();
            if (parcel.isWanted().getAsBoolean()) {
                sent = (sent + 1) & COUNTS;
                unreceived.add(parcel);
                if (parcel.recoverable()) {
                    sentRecoverable = (sentRecoverable + 1) & COUNTS;
                    unstored.put(sentRecoverable, parcel);
                }
                session.write(parcel.packet());
            }
        }
    }

    /** What it says of its own sending is not compared, since Windows can get that wrong. */
    void onAck(Packet.SessionAck ack) {
        int left = (sent - ack.received()) & COUNTS;
        check(left <= unreceived.size(), "it acknowledges messages that were not sent");
        while (unreceived.size() > left) {
            Parcel parcel = unreceived.remove();
            if (!parcel.recoverable()) {
                parcel.onTaken().run();
            }
        }
        for (int bits = ack.stored(); bits != 0; bits &= bits - 1) {
            Parcel parcel = unstored.remove((ack.firstStored() + Integer.numberOfTrailingZeros(bits)) & COUNTS);
            if (parcel != null) {
                parcel.onTaken().run();
            }
        }
        setWindow(ack.window());
        pump();
    }
}
