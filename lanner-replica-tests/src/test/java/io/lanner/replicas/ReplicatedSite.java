package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.embedded.Repair;
import io.lanner.embedded.Site;
import io.lanner.server.ReplicaServer;
import io.lanner.server.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the contract's queue manager as three replicas. After a restart one leads that has only followed so far. */
public final class ReplicatedSite implements Site {
    private Replicas replicas;
    private Complaints complaints;
    private int leader = -1;

    @Override
    public Host start(Path data, EmbeddedOptions embedded) {
        complaints = new Complaints();
        replicas = replicas == null ? new Replicas(data) : replicas;
        replicas.start(
                options -> new ServerOptions(
                        embedded.withName("store-7")
                                .withListener(options.embedded().listener().orElseThrow()),
                        options.bind(),
                        List.of(),
                        Optional.empty(),
                        false,
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        options.replicas(),
                        options.stopTimeout(),
                        options.logs()),
                0,
                1,
                2);
        leader = leader < 0 ? replicas.leader() : (leader + 1) % 3;
        try (QueueManager manager = QueueManager.connect(data)) {
            return replicas.makeLeader(leader, manager);
        }
    }

    @Override
    public void stop() {
        if (replicas.server(0) == null) {
            return;
        }
        try (Complaints heard = complaints;
                Replicas all = replicas) {
            // Some tests go on to read the first one's files, which are complete only once it has led.
            try (QueueManager manager = QueueManager.connect(all.first)) {
                all.makeLeader(0, manager);
            }
            List<ReplicaServer> servers = Stream.of(0, 1, 2).map(all::server).toList();
            all.close();
            servers.forEach(ReplicaServer::awaitStop);
            assertThat(heard.errors).isEmpty();
        }
        for (int replica = 0; replica < 3; replica++) {
            assertThat(Repair.check(replicas.data(replica), bytes -> {}).isWhole())
                    .isTrue();
        }
    }
}
