package io.lanner.http;

import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets more receives wait than the one gate that holds the leases has room for.
 *
 * <p>Of those that want the same, only the first few ask the engine and the rest stand in line. While half of that gate's
 * room is taken, one that asks waits with a peek on another gate, and then tries a receive that does not wait.
 */
final class Polls {
    private static final int ASKING_PER_LINE = 16;
    private static final double WAITING_SHARE = 0.5;

    /** Is given a locked message, and has to lease it or give it back. */
    interface Taker {
        void take(Gate gate, Found found);
    }

    private record Wish(String path, Selector selector, long claim) {}

    private static final class Line {
        final Set<Poll> standing = new LinkedHashSet<>();
        int asking;
    }

    private final Vertx vertx;
    private final GatePool pool;
    private final Map<Wish, Line> lines = new HashMap<>();

    /** Those that found no room even for a receive that does not wait. */
    private final ArrayDeque<Poll> crowdedLocal = new ArrayDeque<>();

    private final ArrayDeque<Poll> crowdedRemote = new ArrayDeque<>();

    Polls(Vertx vertx, GatePool pool) {
        this.vertx = vertx;
        this.pool = pool;
    }

    /** Answers with 204 if nothing comes in time. */
    void receive(Exchange exchange, Wanted wanted, long claim, Taker taker) {
        Wish wish = new Wish(wanted.path(), wanted.selector(), claim);
        new Poll(exchange, wish, lines.computeIfAbsent(wish, key -> new Line()), wanted.timeout(), taker).start();
    }

    private final class Poll {
        private final Exchange exchange;
        private final Wish wish;
        private final Line line;
        private final Taker taker;
        private final boolean local;
        private final Duration timeout;
        private final long startNs = System.nanoTime();
        private Gate.@Nullable Read read;
        private long timer;
        private boolean left;

        Poll(Exchange exchange, Wish wish, Line line, Duration timeout, Taker taker) {
            this.exchange = exchange;
            this.wish = wish;
            this.line = line;
            this.taker = taker;
            this.local = GatePool.isLocal(wish.path());
            this.timeout = timeout;
        }

        void start() {
            exchange.atEnd(delivered -> leave());
            line.standing.add(this);
            if (line.asking < ASKING_PER_LINE || timeout.isZero()) {
                timer = -1;
                stepUp();
            } else {
                timer = vertx.setTimer(timeout.toMillis(), fired -> stepUp()); // It still gets one look.
            }
        }

        private void stepUp() {
            vertx.cancelTimer(timer);
            line.standing.remove(this);
            line.asking++;
            exchange.attempt(this::ask);
        }

        private long remainingMs() {
            return Math.max(0, timeout.toMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs));
        }

        private void ask() {
            long waitMs = remainingMs();
            if (waitMs == 0 || pool.leasing.hasRoom(local, WAITING_SHARE)) {
                receive(waitMs);
                return;
            }
            GatePool.Lane lane = pool.looking(local);
            read = lane.gate().peek(wish.path(), wish.selector(), 1, waitMs);
            exchange.after(lane.count(local, read.result()), seen -> receive(0));
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        private void receive(long waitMs) {
            ArrayDeque<Poll> crowded = local ? crowdedLocal : crowdedRemote;
            if (!pool.leasing.hasRoom(local, 1)) {
                crowded.add(this);
                return;
            }
            Gate gate = pool.leasing.gate();
            read = gate.receive(wish.path(), wish.selector(), 1, waitMs, wish.claim());
            pool.leasing.count(local, read.result()).whenComplete((found, failure) -> {
                read = null;
                if (failure != null) {
                    exchange.fail(failure);
                } else if (left) {
                    gate.giveBack(found, false);
                } else {
                    exchange.attempt(() -> onResult(gate, found));
                }
                while (!crowded.isEmpty() && pool.leasing.hasRoom(local, 1)) {
                    Poll next = crowded.remove();
                    next.exchange.attempt(() -> next.receive(0));
                }
            });
        }

        private void onResult(Gate gate, List<Found> found) {
            if (!found.isEmpty()) {
                leave();
                taker.take(gate, found.get(0));
            } else if (remainingMs() > 0) {
                ask();
            } else {
                exchange.answerNothing();
            }
        }

        private void leave() {
            if (left) {
                return;
            }
            left = true;
            vertx.cancelTimer(timer);
            if (read != null) {
                read.cancel();
                read = null;
            }
            line.asking -= line.standing.remove(this) ? 0 : 1;
            if (!line.standing.isEmpty()) {
                pool.thread().execute(this::callNext); // Not at once, or a line whose members all fail would recurse.
            } else if (line.asking == 0) {
                lines.remove(wish);
            }
        }

        private void callNext() {
            if (line.asking < ASKING_PER_LINE && !line.standing.isEmpty()) {
                line.standing.iterator().next().stepUp();
            }
        }
    }
}
