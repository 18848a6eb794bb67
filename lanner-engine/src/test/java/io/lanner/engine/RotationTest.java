package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Terms;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest {
    private static final Terms BOTH = MeddlingTest.terms(Protection.BOTH);

    /** At some moment of a rotation, a machine or the link goes. */
    @Test
    void whateverInterruptsItNoMachineIsShutOutAndNoMessageIsLost() {
        for (int seed = 1; seed <= 150; seed++) {
            Fleet fleet = new Fleet(seed);
            Site hub = fleet.add("hub").start();
            fleet.add("a").start().join(hub);
            fleet.add("b").start().join(hub);
            fleet.sites.forEach(site -> site.create("q", QueueOptions.defaults()));
            fleet.agree();
            Site rotating = fleet.pick(fleet.sites);
            Site other = fleet.pick(
                    fleet.sites.stream().filter(site -> !site.equals(rotating)).toList());
            Bytes oldKey = rotating.network.key();
            List<Integer> in = new ArrayList<>(other.send(rotating.path("q"), 3, 20, BOTH));
            List<Integer> out = new ArrayList<>(rotating.send(other.path("q"), 3, 20, BOTH));

            rotating.run(new EnterpriseRequest.RotateKeys(false));
            fleet.runFor(Duration.ofNanos(fleet.random.nextInt(1 << (17 + seed % 8))));
            Site victim = fleet.pick(fleet.sites);
            victim.cutPower();
            victim.start();
            in.addAll(other.send(rotating.path("q"), 3, 20, BOTH));
            out.addAll(rotating.send(other.path("q"), 3, 20, BOTH));
            fleet.runFor(Duration.ofMinutes(2));
            other.flush();
            rotating.flush();

            assertThat(rotating.drain("q")).as("seed %d", seed).isEqualTo(in);
            assertThat(other.drain("q")).as("seed %d", seed).isEqualTo(out);
            assertThat(rotating.network.key().hasSameContent(oldKey))
                    .as("seed %d", seed)
                    .isFalse();
            rotating.run(new EnterpriseRequest.RotateKeys(false)); // It is refused until the first is complete.
        }
    }

    @Test
    void whoeverHasTheOldKeyIsShutOut() {
        Fleet fleet = new Fleet(1);
        Site hub = fleet.add("hub").start().create("q", QueueOptions.defaults());
        Site a = fleet.add("a").start().join(hub);
        Map<String, ByteBuffer> stolen = a.backup();
        a.run(new EnterpriseRequest.RotateKeys(false));
        fleet.runFor(Duration.ofSeconds(10));

        a.restore(stolen);
        a.start().send("hub/private$/q", 1, 20);
        fleet.runFor(Duration.ofMinutes(1));

        assertThat(hub.drain("q")).isEmpty();
        assertThat(a.view("hub").problem()).contains("not that of a member");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMessageForAnEarlierKeyIsReadUnlessThatWasDiscarded(boolean discards) {
        Fleet fleet = new Fleet(1);
        Site hub = fleet.add("hub").start().create("q", QueueOptions.defaults());
        Site a = fleet.add("a").start().join(hub);
        fleet.setCutOff(a, true);
        List<Integer> sent = a.send("hub/private$/q", 2, 20, BOTH);
        for (boolean last : new boolean[] {false, true}) {
            hub.run(new EnterpriseRequest.RotateKeys(last && discards));
            fleet.runFor(Duration.ofSeconds(30));
        }
        hub.restart();
        fleet.setCutOff(a, false);
        a.flush();

        assertThat(discards ? a.drain("./deadletter$") : hub.drain("q")).isEqualTo(sent);
    }
}
