package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.state.Increment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Brings a seat's calls onto the engine's thread. */
final class Clerk {
    private record Promise(long batch, CompletableFuture<Boolean> durable) {}

    private final Context context;
    private final Peers peers;
    private final Gossip gossip;
    private final ArrayDeque<Promise> promises = new ArrayDeque<>();

    Clerk(Context context, Peers peers, Gossip gossip) {
        this.context = context;
        this.peers = peers;
        this.gossip = gossip;
    }

    Consensus.Clerk of(UUID council) {
        return new Consensus.Clerk() {
            @Override
            public void send(UUID member, Bytes message) {
                context.turns().soon(() -> {
                    Link link = peers.linkWith(member);
                    if (link != null) {
                        link.hurry(new DirectoryFrame.Deliberation(council, message));
                    }
                });
            }

            @Override
            public CompletableFuture<?> learn(Bytes amendment) {
                CompletableFuture<Boolean> durable = new CompletableFuture<>();
                context.turns().soon(() -> Clerk.this.learn(amendment, durable));
                return durable;
            }

            @Override
            public CompletableFuture<List<Bytes>> copy(long version) {
                CompletableFuture<List<Bytes>> pages = new CompletableFuture<>();
                context.turns().soon(() -> copyFrom(0, version, new ArrayList<>(), pages));
                return pages;
            }
        };
    }

    private void learn(Bytes amendment, CompletableFuture<Boolean> durable) {
        try {
            // The signature tells this enterprise's from one that the machine has left since.
            gossip.learn(gossip.verified(Increment.decode(new Decoder(amendment))));
        } catch (MessageQueueException e) {
            durable.completeExceptionally(e);
            return;
        }
        long batch = context.journal().commit();
        context.store().want(batch);
        promises.add(new Promise(batch, durable));
    }

    /** A page a turn, so that messages go on. */
    private void copyFrom(long from, long least, List<Bytes> pages, CompletableFuture<List<Bytes>> result) {
        if (!context.isController()
                || !context.directory().isWhole()
                || context.directory().version() < least) {
            result.completeExceptionally(new IllegalStateException("this copy of the directory is behind"));
            return;
        }
        Increment page = gossip.pageAfter(from);
        pages.add(page.encoded());
        if (page.isLast()) {
            result.complete(pages);
        } else {
            context.turns().soon(() -> copyFrom(page.to(), least, pages, result));
        }
    }

    boolean hasStep() {
        return !promises.isEmpty()
                && promises.getFirst().batch() <= context.store().durableBatch();
    }

    void step() {
        while (hasStep()) {
            promises.remove().durable().complete(true);
        }
    }
}
