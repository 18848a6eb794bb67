package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoutingTest {
    private static final String ORDERS = "store/private$/orders";
    private static final Terms TRACED =
            new Terms(0, false, Terms.DeadLetters.FAILURES, Terms.NEVER, Terms.NEVER, 0, null, Protection.NONE, true);

    private final Fleet fleet = new Fleet(1);
    private final World world = new World(fleet);
    private final Site till = world.member("till", world.ny);
    private final Site store = world.member("store", world.munich);

    @BeforeEach
    void settle() {
        world.settle();
    }

    private void awaitPath(String path) {
        fleet.poll(() -> till.pathTo(store).equals(path), () -> path + ", and not " + till.route(store));
    }

    @Test
    void theCheapestPathThatIsUpIsTakenAndTracesShowIt() {
        till.create("reports", QueueOptions.defaults());
        world.ny.run(new Amendment.SetMachine(
                "till", Optional.empty(), Optional.empty(), Optional.of("till/private$/reports")));
        fleet.agree();
        List<Integer> sent = new ArrayList<>(till.send(ORDERS, 1, 20, TRACED));
        till.flush();
        assertThat(till.route(store).cost()).isEqualTo(2);

        fleet.setSevered(world.london, world.munich, true);
        awaitPath("till ny london paris munich store");
        assertThat(till.route(store).reasons()).anyMatch(reason -> reason.contains("down between london and munich"));
        sent.addAll(till.send(ORDERS, 1, 20, TRACED));
        till.flush();

        world.london.machine.kill();
        awaitPath("till ny paris munich store");
        fleet.mendAll();
        world.london.start();
        awaitPath("till ny london munich store");

        world.link(world.ny, world.munich, 1);
        awaitPath("till ny munich store");
        store.flush();
        assertThat(store.drain("orders")).isEqualTo(sent);
        assertThat(till.take("reports").stream()
                        .map(report ->
                                Decoder.text(Envelope.decode(report.message()).inlineBody())))
                .filteredOn(body -> !body.contains("NEXT HOP"))
                .satisfiesExactly(
                        body -> assertThat(body)
                                .contains(
                                        "<ROUTE>till,ny,london,munich,store<",
                                        "<HOP COUNT>4<",
                                        "<TARGET QUEUE>" + ORDERS),
                        body -> assertThat(body).contains("<ROUTE>till,ny,london,paris,munich,store<"));
    }

    @Test
    void twoMachinesThatCanOnlyDialOutSendAndReadThroughTheirRouters() {
        till.behindNat = true;
        store.behindNat = true;
        Site neighbour = world.member("neighbour", world.ny);
        neighbour.behindNat = true;
        world.settle();

        List<Integer> far = till.send(ORDERS, 2, Limits.INLINE_BODY_BYTES + 1);
        List<Integer> near = till.send("neighbour/private$/orders", 2, 20);
        till.flush();

        assertThat(till.drain(ORDERS)).isEqualTo(far);
        assertThat(neighbour.drain("orders")).isEqualTo(near);
        assertThat(till.pathTo(neighbour)).isEqualTo("till ny neighbour");
    }

    @Test
    void withNoPathUpOneDialsTheOtherUntilThereIsOne() {
        world.munich.machine.kill();
        List<Integer> sent = till.send(ORDERS, 2, 20);
        till.flush();

        assertThat(store.drain("orders")).isEqualTo(sent);
        assertThat(till.route(store).reasons()).anyMatch(reason -> reason.contains("last resort"));
        world.munich.start();
        awaitPath("till ny london munich store");
    }

    @Test
    void aPathOfOverFifteenHopsIsNotTakenHoweverCheap() {
        Site last = world.munich;
        for (int i = 0; i < 14; i++) {
            Site next = fleet.add("r" + i).start().join(world.ny);
            world.ny.run(new Amendment.SetSite(next.name(), true)).place(next, next.name(), true);
            world.link(last, next, 1);
            last = next;
        }
        world.settle();

        assertThat(world.ny.route(fleet.sites.get(fleet.sites.size() - 2)).path())
                .hasSize(Caps.HOPS + 1);
        assertThat(world.ny.route(last).reasons()).anyMatch(reason -> reason.contains("within 15 hops"));
        world.link(world.ny, world.munich, 100);
        world.settle();
        assertThat(world.ny.route(last).cost()).isEqualTo(114);
    }

    @Test
    void aQueuesPriorityCountsBeforeAMessages() {
        store.create("./low", QueueOptions.defaults())
                .create("./high", QueueOptions.defaults().withBasePriority(1));
        fleet.agree();
        fleet.setCutOff(till, true);
        till.run(Samples.commit(List.of(
                Samples.send("store/low", 1, 7, false, 20),
                Samples.send("store/high", 2, 0, false, 20),
                Samples.send("store/high", 3, 1, false, 20))));
        till.restart();
        fleet.setCutOff(till, false);
        till.flush();

        assertThat(Stream.of("./low", "./high")
                        .flatMap(path -> store.take(path).stream())
                        .sorted(Comparator.comparing(
                                each -> each.lookupId() - LookupIds.startOfBand(LookupIds.bandOf(each.lookupId()))))
                        .map(each -> Envelope.decode(each.message()).id().counter()))
                .containsExactly(3, 2, 1);
    }

    @Test
    void aRelayHoldsLittleForASlowLinkAndTheLinkIsKeptBusy() {
        fleet.latencyNs = 20_000_000;
        fleet.nsPerByte = 100;
        long startNs = fleet.nowNs;

        List<Integer> sent = till.send(ORDERS, 400, 100_000);
        till.flush();

        assertThat(Duration.ofNanos(fleet.nowNs - startNs)).isLessThan(Duration.ofSeconds(15));
        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void anIdleLinkIsClosedAndOpenedAgainForTheNextMessage() {
        List<Integer> sent = new ArrayList<>(till.send(ORDERS, 1, 20));
        fleet.runFor(Duration.ofMinutes(4));
        assertThat(till.route(store).connected()).isFalse();

        sent.addAll(till.send(ORDERS, 1, 20));
        fleet.runFor(Duration.ofSeconds(1));

        assertThat(store.drain("orders")).isEqualTo(sent);
    }
}
