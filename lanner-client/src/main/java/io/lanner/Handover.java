package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageQueueException;
import io.lanner.core.ReplicaInfo;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Asks the leading replica to give way, and sees it through. */
final class Handover {
    /** The leader lets its triggers' actions end first. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofMillis(50);

    private final QueueManager manager;

    Handover(QueueManager manager) {
        this.manager = manager;
    }

    ReplicaInfo to(String replica) {
        ManagerStatus before = manager.status();
        String chosen = manager.session
                .call(new OperatorRequest.GiveWay(replica), Reply.Text.class)
                .text();
        for (long startNs = System.nanoTime(); System.nanoTime() - startNs < PATIENCE.toNanos(); ) {
            ManagerStatus now = manager.status();
            ReplicaInfo leader = now.replicas().stream()
                    .filter(each -> each.state() == ReplicaInfo.State.LEADER)
                    .findAny()
                    .orElseThrow();
            if (leader.address().equals(chosen)) {
                return leader;
            } else if (!now.startTime().equals(before.startTime())) {
                break;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new MessageQueueException(
                ErrorCode.SERVICE_NOT_AVAILABLE, chosen + " has not taken the lead; see its log, and: lanner status");
    }
}
