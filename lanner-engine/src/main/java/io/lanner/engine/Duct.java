package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.DuctFrame;

/**
 * One end of a stream of bytes inside a link. It never holds bytes back; it says when its writer should. The window opens while
 * nothing queues on the way, and shrinks when something does, so a relay holds little for a link that is slower than the one before.
 */
abstract class Duct implements Ducts.End {
    private static final long SMALLEST_WINDOW = 64 << 10;
    private static final long FIRST_WINDOW = 256 << 10;
    private static final long LARGEST_WINDOW = 8 << 20;
    private static final int PIECE_BYTES = 120 << 10;

    final Link link;
    final int number;

    private final Ducts ducts;
    private long window = FIRST_WINDOW;
    private long inFlight;
    private int owedBytes;
    private boolean owedCrowded;
    private boolean taking = true;
    private boolean open = true;

    Duct(Ducts ducts, Link link, int number) {
        this.ducts = ducts;
        this.link = link;
        this.number = number;
    }

    abstract void onData(Bytes bytes);

    /** The other end has taken some, or has just opened. */
    abstract void onCredit();

    abstract void onEnded(String reason);

    final boolean isOpen() {
        return open;
    }

    final boolean hasRoom() {
        return inFlight < window;
    }

    final void write(Bytes bytes) {
        for (int from = 0; from < bytes.length() && open; from += PIECE_BYTES) {
            Bytes piece = new Bytes(bytes.array(), bytes.offset() + from, Math.min(PIECE_BYTES, bytes.length() - from));
            link.hurry(new DuctFrame.Data(number, Ducts.isCrowded(link), piece));
        }
        inFlight += bytes.length();
    }

    /** While it is not, the other end gets no credit. */
    final void setTaking(boolean taking) {
        this.taking = taking;
        if (taking && owedBytes > 0) {
            ducts.noteOwing(this);
        }
    }

    final void giveCredit() {
        if (open && taking) {
            link.hurry(new DuctFrame.Credit(number, owedBytes, owedCrowded));
            owedBytes = 0;
            owedCrowded = false;
        }
    }

    final void shut(String reason) {
        if (open) {
            ducts.close(link, number, reason);
            onLost(reason);
        }
    }

    @Override
    public final void onLost(String reason) {
        if (open) {
            open = false;
            onEnded(reason);
        }
    }

    @Override
    public final void onFrame(DuctFrame frame) {
        if (frame instanceof DuctFrame.Data data) {
            owedBytes += data.bytes().length();
            owedCrowded |= data.crowded();
            setTaking(taking);
            if (owedBytes > 4 * LARGEST_WINDOW) {
                shut("the other end sends without credit");
            } else {
                onData(data.bytes());
            }
        } else if (frame instanceof DuctFrame.Credit credit) {
            long taken = Math.max(0, Math.min(credit.bytes(), inFlight));
            long change = credit.crowded() ? -taken / 2 : 2 * inFlight > window ? taken : 0;
            window = Math.max(SMALLEST_WINDOW, Math.min(LARGEST_WINDOW, window + change));
            inFlight -= taken;
            onCredit();
        }
    }
}
