package io.lanner.engine;

import io.lanner.core.OutgoingInfo;
import io.lanner.engine.state.TransferChange;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/**
 * Tells an operator what an outgoing queue is doing, and why its messages wait. It changes nothing.
 *
 * @param aimedMs since when a delay counts that no further attempt would end
 */
record OutgoingReport(OutgoingQueue outgoing, Peers peers, long aimedMs) {
    OutgoingInfo info() {
        Queue queue = outgoing.queue;
        Optional<OutgoingInfo.Delay> delay =
                queue.count() == 0 && !outgoing.steering().paused() ? Optional.empty() : delay();
        OutgoingInfo.State state = outgoing.steering().paused()
                ? OutgoingInfo.State.PAUSED
                : queue.count() == 0
                        ? OutgoingInfo.State.EMPTY
                        : delay.isPresent() ? OutgoingInfo.State.WAITING : OutgoingInfo.State.SENDING;
        Optional<Instant> oldest = queue.heads().stream()
                .map(head -> Instant.ofEpochMilli(head.arrivedMs()))
                .min(Comparator.naturalOrder());
        return new OutgoingInfo(
                queue.path(), outgoing.destination(), state, queue.count(), queue.bytes(), oldest, delay, loss());
    }

    private Optional<OutgoingInfo.Delay> delay() {
        if (outgoing.steering().paused()) {
            return indefinitely("it is paused; go on with: lanner outgoing resume");
        }
        Peer peer = outgoing.peer();
        Carrier carrier = outgoing.carrier();
        if (peer == null && carrier == null) {
            return indefinitely(
                    "its machine is not a member; invite that, list it in msmq-peers, or use: lanner outgoing redirect");
        }
        if (peer != null && (carrier == null || carrier.isPost())) {
            OutgoingInfo.Delay away = peers.delayOf(peer);
            String reason = carrier == null
                    ? away.reason()
                    : carrier.obstacle() + ", as it cannot be reached (" + away.reason() + ")";
            return Optional.of(new OutgoingInfo.Delay(reason, away.since(), away.address(), away.nextAttempt()));
        }
        String address = peer == null ? "" : peer.lastTried;
        return outgoing.outflows()
                .flatMap(outflow -> outflow.delay(address).stream())
                .findFirst();
    }

    private Optional<OutgoingInfo.Delay> indefinitely(String reason) {
        return Optional.of(new OutgoingInfo.Delay(reason, Instant.ofEpochMilli(aimedMs), "", Optional.empty()));
    }

    private Optional<OutgoingInfo.Loss> loss() {
        TransferChange.Steered steering = outgoing.steering();
        Optional<Instant> after =
                Optional.of(steering.lostAfterMs()).filter(ms -> ms != 0).map(Instant::ofEpochMilli);
        return steering.lost() == 0
                ? Optional.empty()
                : Optional.of(
                        new OutgoingInfo.Loss(steering.lost(), after, Instant.ofEpochMilli(steering.lostUntilMs())));
    }
}
