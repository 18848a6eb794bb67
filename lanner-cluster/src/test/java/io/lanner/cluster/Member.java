package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus.Clerk;
import io.lanner.engine.link.Consensus.Outcome;
import io.lanner.engine.link.Consensus.Seat;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A controller whose directory is the list of amendments. Each begins with the version to which it leads. */
final class Member implements Clerk {
    final UUID id = UUID.randomUUID();
    final Path directory;
    final List<Bytes> learnt = new CopyOnWriteArrayList<>();
    final AtomicInteger copiesAsked = new AtomicInteger();
    volatile Supplier<CompletableFuture<?>> durable = () -> CompletableFuture.completedFuture(null);
    volatile boolean copies = true;
    volatile boolean linked = true;
    volatile Seat seat;

    private final Chamber chamber;
    private RatisConsensus consensus;

    Member(Chamber chamber, Path parent) {
        this.chamber = chamber;
        this.directory = parent.resolve(id.toString());
    }

    static Bytes amendment(long to, int length) {
        byte[] bytes = new byte[length];
        new Random(to).nextBytes(bytes);
        return Bytes.of(ByteBuffer.wrap(bytes).putLong(to).array());
    }

    private static long versionOf(Bytes amendment) {
        return ByteBuffer.wrap(amendment.toArray()).getLong();
    }

    /** It forgets what it had learnt, to show what the seat tells it again. */
    void start() {
        learnt.clear();
        consensus = new RatisConsensus(directory, chamber.snapshotEntries);
        convene();
    }

    void convene() {
        seat = consensus.convene(chamber.council, id, this);
    }

    void stop() {
        if (consensus != null) {
            consensus.close();
            chamber.onLinksDown(this);
        }
    }

    Path files() {
        return directory.resolve(chamber.council.id().toString());
    }

    CompletableFuture<Outcome> propose(long from, int length) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        seat.propose(from, from + 1, amendment(from + 1, length), result -> {
            if (!outcome.complete(result)) {
                chamber.faults.add("A proposal was answered twice");
            }
        });
        return outcome;
    }

    long version() {
        return chamber.council.since() + learnt.size();
    }

    @Override
    public void send(UUID member, Bytes message) {
        chamber.carry(this, member, message);
    }

    @Override
    public CompletableFuture<?> learn(Bytes amendment) {
        long to = versionOf(amendment);
        if (to > version() + 1 || !amendment.hasSameContent(amendment(to, amendment.length()))) {
            chamber.faults.add("Amendment " + to + " is damaged, or came at version " + version());
        } else if (to == version() + 1) {
            learnt.add(amendment);
        }
        return durable.get();
    }

    @Override
    public CompletableFuture<List<Bytes>> copy(long version) {
        copiesAsked.incrementAndGet();
        return copies
                ? CompletableFuture.completedFuture(List.copyOf(learnt))
                : CompletableFuture.failedFuture(new IllegalStateException("No copy"));
    }
}
