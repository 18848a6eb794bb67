package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import io.lanner.engine.link.Consensus.Clerk;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/**
 * Calls to the other members, each of which holds up only its own thread. What is sent without a link vanishes, so a
 * member in doubt is pinged first: an election does not wait long for it, and its return is noticed at once.
 */
final class Calls implements Carrier {
    private static final long CALL_MS = 5000;
    private static final long PING_MS = 250;
    private static final long RECENT_NS = TimeUnit.SECONDS.toNanos(3);

    private static final class Peer {
        final Map<Long, CompletableFuture<ByteString>> waiting = new ConcurrentHashMap<>();
        volatile boolean inDoubt = true;
        volatile long repliedNs = System.nanoTime() - RECENT_NS;

        void failAll(String why) {
            waiting.values().forEach(answer -> answer.completeExceptionally(new IOException(why)));
        }
    }

    private final Map<UUID, Peer> peers;
    private final Clerk clerk;

    /** From a random start, so that an answer meant for this member before its restart matches nothing. */
    private final AtomicLong numbers =
            new AtomicLong(ThreadLocalRandom.current().nextLong());

    private volatile boolean closed;

    Calls(List<UUID> members, UUID self, Clerk clerk) {
        this.peers = members.stream()
                .filter(member -> !member.equals(self))
                .collect(Collectors.toUnmodifiableMap(Function.identity(), member -> new Peer()));
        this.clerk = clerk;
    }

    boolean isPeer(UUID member) {
        return peers.containsKey(member);
    }

    @Override
    public ByteString call(UUID member, Kind kind, ByteString request) throws IOException {
        Peer peer = peer(member);
        reach(member);
        ByteString reply = exchange(member, kind, request, CALL_MS);
        peer.repliedNs = System.nanoTime();
        return reply;
    }

    @Override
    public void reach(UUID member) throws IOException {
        if (peer(member).inDoubt) {
            exchange(member, Kind.PING, ByteString.EMPTY, PING_MS);
        }
    }

    private ByteString exchange(UUID member, Kind kind, ByteString request, long timeoutMs) throws IOException {
        Peer peer = peer(member);
        long number = numbers.incrementAndGet();
        CompletableFuture<ByteString> answer = new CompletableFuture<>();
        peer.waiting.put(number, answer);
        try {
            if (closed) {
                throw new IOException("The seat has stopped");
            }
            clerk.send(member, new Frame(kind, number, request).encode());
            return answer.get(timeoutMs, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // Not an InterruptedIOException, after which Ratis would never try that member again.
            throw new IOException("No reply from " + member, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Gave up waiting for " + member);
        } finally {
            peer.waiting.remove(number);
            if (!answer.isDone()) {
                peer.inDoubt = true;
            }
        }
    }

    private Peer peer(UUID member) throws IOException {
        Peer peer = peers.get(member);
        if (peer == null) {
            throw new IOException(member + " is not in the council");
        }
        return peer;
    }

    /** Any frame shows that the member is there, even an answer that comes too late. */
    void onFrame(UUID member, Frame frame) {
        Peer peer = peers.get(member);
        if (peer == null) {
            return;
        }
        peer.inDoubt = false;
        CompletableFuture<ByteString> answer = peer.waiting.get(frame.call());
        if (answer != null && frame.kind() == Kind.REPLY) {
            answer.complete(frame.body());
        } else if (answer != null && frame.kind() == Kind.REFUSAL) {
            answer.completeExceptionally(new IOException("It refused the request"));
        }
    }

    void onLinkDown(UUID member) {
        Peer peer = peers.get(member);
        if (peer != null) {
            peer.inDoubt = true;
            peer.repliedNs = System.nanoTime() - RECENT_NS;
            peer.failAll("The link is down");
        }
    }

    /** Whether those that have replied lately, with this member, are most of the council. */
    boolean majorityReplies() {
        long now = System.nanoTime();
        long replying = peers.values().stream()
                .filter(peer -> now - peer.repliedNs < RECENT_NS)
                .count();
        return 2 * (replying + 1) > peers.size() + 1;
    }

    void close() {
        closed = true;
        peers.values().forEach(peer -> peer.failAll("The seat has stopped"));
    }
}
