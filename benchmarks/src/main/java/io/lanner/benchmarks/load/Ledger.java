package io.lanner.benchmarks.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Checks that each message arrives once and whole, and that every receiver sees each sender's messages in order. Each
 * receiver keeps a page of its own, so nothing is shared until {@link #verify}.
 */
final class Ledger {
    private final Bodies bodies;
    private final int senders;
    private final List<Page> pages = new ArrayList<>();

    Ledger(Bodies bodies, int senders) {
        this.bodies = bodies;
        this.senders = senders;
    }

    /** For one thread. */
    Consumer<byte[]> newReceiver() {
        Page page = new Page();
        pages.add(page);
        return page;
    }

    /** Once the receivers have ended, compares what they saw with how many each sender sent. Returns the total. */
    long verify(int... sent) {
        long total = 0;
        for (int sender = 0; sender < senders; sender++) {
            BitSet arrived = new BitSet();
            for (Page page : pages) {
                BitSet twice = (BitSet) page.seen[sender].clone();
                twice.and(arrived);
                if (!twice.isEmpty()) {
                    throw fault("duplicated", sender, twice.nextSetBit(0));
                }
                arrived.or(page.seen[sender]);
            }
            if (arrived.nextClearBit(0) < sent[sender]) {
                throw fault("lost", sender, arrived.nextClearBit(0));
            }
            if (arrived.length() > sent[sender]) {
                throw fault("never sent", sender, arrived.length() - 1);
            }
            total += sent[sender];
        }
        return total;
    }

    private static IllegalStateException fault(String what, int sender, int sequence) {
        return new IllegalStateException("message " + sequence + " of sender " + sender + " was " + what);
    }

    private final class Page implements Consumer<byte[]> {
        private final BitSet[] seen = new BitSet[senders];

        Page() {
            Arrays.setAll(seen, sender -> new BitSet());
        }

        @Override
        public void accept(byte[] body) {
            int sender = bodies.isWhole(body) ? Bodies.sender(body) : -1;
            if (sender < 0 || sender >= senders) {
                throw new IllegalStateException("a body of " + body.length + " bytes was damaged");
            }
            int sequence = Bodies.sequence(body);
            if (sequence < seen[sender].length()) {
                throw fault(seen[sender].get(sequence) ? "duplicated" : "reordered", sender, sequence);
            }
            seen[sender].set(sequence);
        }
    }
}
