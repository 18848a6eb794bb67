package io.lanner.benchmarks.link;

import io.lanner.ConnectOptions;
import io.lanner.Message;
import io.lanner.Permissions;
import io.lanner.QueueManager;
import io.lanner.core.Rights;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Lanner's Java API with one of its security features in use. */
final class GuardedLinks {
    private static final String GROUP = "workers";
    private static final int BYSTANDERS = 8;

    private GuardedLinks() {}

    /** As a user of its own, who has its rights through a group, in a list with other entries. */
    static Link asUser(Endpoint endpoint, Link.Mode mode, boolean tls) {
        String user = "user-" + UUID.randomUUID();
        ConnectOptions options = ConnectOptions.defaults().withTrust(endpoint.certificate());
        try (QueueManager owner = QueueManager.connect(endpoint.dataDirectory())) {
            makeGroups(owner);
            owner.users().add(user, Optional.empty(), false);
            owner.groups().add(GROUP, user);
            options = options.withToken(owner.tokens().create(user, user, Duration.ofDays(1)));
        }
        URI url = URI.create((tls ? "lanners://" : "lanner://") + Endpoint.HOST + ":" + endpoint.port());
        return new LannerLink(QueueManager.connect(url, options), mode) {
            @Override
            public void prepareToSend(String queue) {
                try (QueueManager owner = QueueManager.connect(endpoint.dataDirectory())) {
                    Permissions list = owner.ensureQueue(queue).permissions();
                    IntStream.range(0, BYSTANDERS).forEach(other -> list.deny(GROUP + other, Rights.SEND));
                    list.allow(GROUP, Rights.SEND.and(Rights.RECEIVE));
                }
                super.prepareToSend(queue);
            }
        };
    }

    private static synchronized void makeGroups(QueueManager owner) {
        if (!owner.groups().list().containsKey(GROUP)) {
            owner.groups().create(GROUP);
            IntStream.range(0, BYSTANDERS).forEach(other -> owner.groups().create(GROUP + other));
        }
    }

    static Link forwarding(Endpoint endpoint, Link.Mode mode, String machine, boolean signed, boolean encrypted) {
        return new LannerLink(QueueManager.connect(endpoint.dataDirectory()), mode, machine) {
            @Override
            Object messageOf(byte[] body) {
                return Message.builder()
                        .body(body)
                        .useAuthentication(signed)
                        .useEncryption(encrypted)
                        .build();
            }
        };
    }
}
