package io.lanner.cluster;

import io.lanner.core.ReplicaInfo;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Mandate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.jspecify.annotations.Nullable;

/** One engine's time as the leader. It passes the engine's batches to Ratis, and ends with the first that is not agreed in its turn. */
@SuppressWarnings("FutureReturnValueIgnored") // Any failure ends it.
final class Reign implements Mandate {
    /** What is left for the Raft log when sends are refused. */
    static final long HEADROOM_BYTES = 256 << 20;

    final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    final long run = ThreadLocalRandom.current().nextLong() | 1;

    private final RaftNode node;
    private final Roll roll;
    private final LongConsumer saved;
    private final ClientId client = ClientId.randomId();
    private final Queue<Consumer<Bytes>> waiting = new ConcurrentLinkedQueue<>();
    private long submitted;

    /** Only Ratis's applying thread touches these two. */
    private Place place;

    private long term;
    private volatile @Nullable Fellow heir;

    /** {@code saved} hears the index of each checkpoint. */
    Reign(RaftNode node, Charter charter, Roll roll, LongConsumer saved) {
        this.node = node;
        this.roll = roll;
        this.saved = saved;
        this.place = Place.origin(charter.group());
    }

    /** Once this entry is agreed, none of any earlier engine counts. */
    void open() {
        submit(ByteBuffer.allocate(0));
    }

    @Override
    public void append(ByteBuffer entries, Consumer<Bytes> agreed) {
        waiting.add(agreed);
        submit(entries);
    }

    /** To the division itself, since its server would pass calls on in any order. */
    private void submit(ByteBuffer entries) {
        long number = submitted++;
        try {
            if (!ended.isDone()) {
                ((RaftClientAsynchronousProtocol) node.division)
                        .submitClientRequestAsync(node.write(client, number, new Batch(run, number, entries).encode()))
                        .whenComplete((reply, failure) -> {
                            if (reply == null || !reply.isSuccess()) {
                                end();
                            }
                        });
            }
        } catch (IOException | RuntimeException e) {
            end();
        }
    }

    /** Within one term nobody else can have opened a run, so what passes here passes on each follower. */
    void onAgreed(LogEntryProto entry) {
        Batch batch = Batch.in(entry);
        if (batch == null || batch.run() != run || ended.isDone()) {
            return;
        }
        if (batch.opensRun()) {
            term = entry.getTerm();
            place = place.after(entry.getIndex(), batch);

        } else if (entry.getTerm() == term && place.isFollowedBy(batch)) {
            place = place.after(entry.getIndex(), batch);
            waiting.remove().accept(place.toMark());
        } else {
            end();
        }
    }

    void end() {
        ended.complete(null);
    }

    @Override
    public void whenEnded(Runnable task) {
        ended.thenRun(task);
    }

    /** The one that it was asked to give way to. */
    @Nullable
    Fellow heir() {
        return heir;
    }

    @Override
    public void onCheckpoint(Bytes mark) {
        saved.accept(Place.of(mark).index());
    }

    @Override
    public long room(long freeBytes) {
        return Math.max(0, Math.min(freeBytes, roll.freeBytesOfMost()) - HEADROOM_BYTES);
    }

    @Override
    public List<ReplicaInfo> replicas() {
        return roll.describe();
    }

    @Override
    public String giveWayTo(String replica) {
        Fellow chosen = roll.heir(replica);
        if (!chosen.equals(roll.self)) {
            heir = chosen;
        }
        return chosen.address();
    }
}
