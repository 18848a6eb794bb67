package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.UserDirectory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The directory server tells nobody of a change, so it is asked again. */
class DirectoryRoundsTest {
    private static final Origin ORIGIN = new Origin("test", "10.0.0.1", true, "");

    private final Fleet fleet = new Fleet(1);
    private final Site shop = fleet.add("shop").start();
    private boolean employed = true;
    private boolean reachable = true;

    @Test
    void aTokenOutlastsAnOutageAndEndsWithinAMinuteOfItsPersonsAccount() {
        shop.machine.engine().use(new UserDirectory() {
            @Override
            public Optional<Person> signIn(String name, String password) throws IOException {
                return find(name);
            }

            @Override
            public Optional<Person> find(String name) throws IOException {
                if (!reachable) {
                    throw new IOException("down");
                }
                return employed ? Optional.of(new Person(name, List.of())) : Optional.empty();
            }
        });
        shop.run(new AccessRequest.AddUser("ldap:alice", null, false));
        String token = Protocol.TOKEN_PREFIX + "secret";
        shop.run(new AccessRequest.CreateToken("hers", "ldap:alice", Map.of(), 3_600_000, Verifier.ofRandom(token)));
        CompletableFuture<Caller> signIn = shop.machine.engine().signIn("", token, ORIGIN);
        fleet.runUntil(signIn::isDone, () -> "a sign-in");
        Caller caller = signIn.join();

        employed = false;
        reachable = false;
        fleet.runFor(Duration.ofMinutes(3));
        assertThat(caller.hasEnded()).isFalse();

        reachable = true;
        fleet.runFor(Duration.ofSeconds(62));
        assertThat(caller.hasEnded()).isTrue();
    }
}
