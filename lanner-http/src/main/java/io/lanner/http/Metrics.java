package io.lanner.http;

import io.lanner.core.MachineInfo;
import io.lanner.core.ManagerStatus;
import io.lanner.core.Measures;
import io.lanner.core.ReplicaInfo;
import io.lanner.gateway.json.MachineJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One scrape, in Prometheus's text format. */
final class Metrics {
    static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final String GAUGE = "gauge";
    private static final String COUNTER = "counter";

    private final StringBuilder text = new StringBuilder();

    String text() {
        return text.toString();
    }

    void addMachine(ManagerStatus status) {
        single(
                "start_time_seconds",
                "When the queue manager started.",
                status.startTime().getEpochSecond());
        single("queues", "Queues, without subqueues and system queues.", status.queues());
        single("messages", "Messages in all queues.", status.messages());
        single("message_bytes", "Their size.", status.bytes());
        single("dead_letters", "Messages in the dead-letter queues.", status.deadLetters());
        single("outgoing_messages", "Messages that wait for other machines.", status.outgoing());
        single("outgoing_stuck_queues", "Outgoing queues that wait, or have lost messages.", status.stuckQueues());
        single("disk_used_bytes", "The size of the store's files.", status.diskBytes());
        single("disk_free_bytes", "Free space on the store's disk.", status.freeBytes());
        single("disk_full", "1 while sends are refused for lack of space.", status.diskFull() ? 1 : 0);
        single("connections", "Connections to the engine, with those of the gateways.", status.connections());
        if (!status.replicas().isEmpty()) {
            addReplicas(status.replicas());
        }
    }

    private void addReplicas(List<ReplicaInfo> replicas) {
        family("replica_state", GAUGE, "1 for the state of each replica.");
        for (ReplicaInfo replica : replicas) {
            for (ReplicaInfo.State state : ReplicaInfo.State.values()) {
                sample(
                        "replica_state",
                        label("replica", replica.address()) + "," + label("state", state.word()),
                        state == replica.state() ? 1 : 0);
            }
        }
        family("replica_lag_commits", GAUGE, "The leader's group commits that it has yet to store or to apply.");
        replicas.forEach(replica -> sample("replica_lag_commits", label("replica", replica.address()), replica.lag()));
    }

    void addEngine(Measures measures) {
        single("messages_arrived_total", "Messages that have reached an ordinary queue.", measures.arrived());
        single("messages_received_total", "Receives that were committed.", measures.received());
        single("dead_letters_total", "Messages that have become dead letters.", measures.deadLettered());
        single("queues_omitted", "Queues that are too shallow to have series of their own.", measures.omittedQueues());
        addSyncs(measures.syncs());
        Map<Boolean, List<Measures.OfQueue>> byDirection =
                measures.queues().stream().collect(Collectors.partitioningBy(Measures.OfQueue::outgoing));
        List<Measures.OfQueue> own = byDirection.getOrDefault(false, List.of());
        addDepths("queue_", own);
        perQueue("queue_locked_messages", "Those that a receiver holds.", own, Measures.OfQueue::locked);
        perQueue("queue_entered_total", "Messages that have entered it.", own, Measures.OfQueue::entered);
        perQueue("queue_received_total", "Receives from it that were committed.", own, Measures.OfQueue::received);
        addDepths("outgoing_queue_", byDirection.getOrDefault(true, List.of()));
    }

    private void addDepths(String prefix, List<Measures.OfQueue> queues) {
        perQueue(prefix + "messages", "Messages in the queue, without its subqueues.", queues, Measures.OfQueue::count);
        perQueue(prefix + "bytes", "Their size.", queues, Measures.OfQueue::bytes);
        perQueue(
                prefix + "oldest_age_seconds",
                "How long the oldest has been there.",
                queues,
                queue -> BigDecimal.valueOf(queue.oldestAgeMs(), 3));
    }

    private void addSyncs(Measures.Syncs syncs) {
        family("sync_seconds", "histogram", "How long a write of the log takes, with its sync.");
        syncs.buckets()
                .forEach(bucket ->
                        sample("sync_seconds_bucket", label("le", seconds(bucket.limitNs())), bucket.count()));
        sample("sync_seconds_bucket", label("le", "+Inf"), syncs.count());
        sample("sync_seconds_sum", "", seconds(syncs.totalNs()));
        sample("sync_seconds_count", "", syncs.count());
    }

    void addLinks(List<MachineInfo> machines) {
        family("link_state", GAUGE, "1 for the state of the link to each other member.");
        for (MachineInfo machine : machines) {
            if (!machine.self() && !machine.removed()) {
                for (String state : List.of("connected", "idle", "unreachable")) {
                    sample(
                            "link_state",
                            label("machine", machine.name()) + "," + label("state", state),
                            state.equals(MachineJson.linkState(machine)) ? 1 : 0);
                }
            }
        }
    }

    void addHttp(int connections, int leases) {
        single("http_connections", "Open HTTP connections.", connections);
        single("http_leases", "Messages that HTTP clients hold.", leases);
    }

    private void single(String name, String help, long value) {
        family(name, typeOf(name), help);
        sample(name, "", value);
    }

    private void perQueue(
            String name, String help, List<Measures.OfQueue> queues, Function<Measures.OfQueue, Number> value) {
        family(name, typeOf(name), help);
        queues.forEach(queue -> sample(name, label("queue", queue.path()), value.apply(queue)));
    }

    private static String typeOf(String name) {
        return name.endsWith("_total") ? COUNTER : GAUGE;
    }

    private void family(String name, String type, String help) {
        text.append("# HELP lanner_" + name + " " + help + "\n# TYPE lanner_" + name + " " + type + "\n");
    }

    private void sample(String name, String labels, Object value) {
        text.append("lanner_" + name + (labels.isEmpty() ? " " : "{" + labels + "} ") + value + "\n");
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    private static String seconds(long ns) {
        return BigDecimal.valueOf(ns, 9).stripTrailingZeros().toPlainString();
    }
}
