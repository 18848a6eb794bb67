package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.Frame;
import io.lanner.engine.state.Journal;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection with another machine. It is up once both ends have accepted it. */
final class Link {
    /** Enough to keep a socket busy, and little enough that an urgent message does not queue behind it for long. */
    private static final long ROOM_BYTES = 512 << 10;

    final Connection connection;

    /** What the other end has proved to be its public key; empty if it showed none. */
    final Bytes key;

    final boolean dialled;

    /** Takes the frames until it is up. */
    Consumer<Frame> greeter = frame -> {};

    /** Runs when it is up. */
    Runnable onGreeted = () -> {};

    /** Hears why it ended. */
    Consumer<String> onClosed = reason -> {};

    /** Whether the other end is known, and so may send large frames. */
    boolean trusted;

    /** Set when it is up. */
    @Nullable
    Peer peer;

    /** That of the other end. */
    UUID run = new UUID(0, 0);

    /** Whether it is for relaying. Two machines can have one of each kind. */
    boolean trunk;

    /** Whether it runs through trunks, and then through which other machines, from here to there. */
    boolean tunnelled;

    List<UUID> relays = List.of();

    /** That of its {@link Way}. */
    long rank;

    /** The version of the other end's directory. */
    long edition;

    /** Since a frame came that was more than upkeep. */
    int unusedTicks;

    int silentTicks;
    int idleTicks;

    private final Outboxes outboxes;
    private final Journal journal;

    Link(Local local, Connection connection, Bytes key, boolean dialled) {
        this.outboxes = local.outboxes();
        this.journal = local.context().journal();
        this.connection = connection;
        this.key = key;
        this.dialled = dialled;
        connection.ordered = true;
    }

    /** Whether more messages should be sent now. If not, a step follows when there is room. */
    boolean hasRoom() {
        return connection.isOpen() && connection.isBelow(ROOM_BYTES);
    }

    void send(Frame frame) {
        write(frame::encode);
    }

    /** Ends the log entry. The frame leaves when that is durable. */
    void write(Consumer<Encoder> frame) {
        idleTicks = 0;
        outboxes.write(connection, journal.commit(), true, out -> frame(out, frame));
    }

    /** For a frame that promises nothing. It keeps its place, and waits for the disk only behind another that does. */
    void hurry(Frame frame) {
        idleTicks = 0;
        if (connection.held.isEmpty()) {
            sendAtOnce(frame);
        } else {
            outboxes.write(connection, Outboxes.NOW, false, out -> frame(out, frame::encode));
        }
    }

    /** For last words, which promise nothing: it overtakes whatever waits for the disk. */
    void sendAtOnce(Frame frame) {
        outboxes.sendAtOnce(connection, out -> frame(out, frame::encode));
    }

    private static void frame(Encoder out, Consumer<Encoder> content) {
        int mark = out.beginLength();
        content.accept(out);
        out.endLength(mark);
    }
}
