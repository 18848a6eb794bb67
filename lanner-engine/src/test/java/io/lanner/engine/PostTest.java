package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Terms;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Motion;
import io.lanner.engine.link.RelayFrame;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The till and the store are never on together, unless a test says so. */
class PostTest {
    private static final String ORDERS = "store/private$/orders";

    private final Fleet fleet = new Fleet(1);
    private final World world = new World(fleet);
    private final Site till = world.member("till", world.ny);
    private final Site store = world.member("store", world.munich);

    @BeforeEach
    void switchTheStoreOff() {
        world.settle();
        store.machine.kill();
    }

    private void switchTo(Site next) {
        fleet.runFor(Duration.ofSeconds(10));
        (next.equals(till) ? store : till).machine.kill();
        next.start();
        fleet.runFor(Duration.ofSeconds(10));
    }

    private static Terms reaching(Duration limit) {
        return new Terms(
                0, false, Terms.DeadLetters.FAILURES, limit.toMillis(), Terms.NEVER, 0, null, Protection.NONE, false);
    }

    @Test
    void mailGoesBothWaysOnceAndInOrderAcrossRestartsPrioritiesAndSizes() {
        List<Integer> sent = new ArrayList<>(till.send(ORDERS, 300, 2000));
        till.restart();
        assertThat(till.status().outgoing()).isEqualTo(300);
        sent.addAll(till.send(ORDERS, 1, 2 * Limits.INLINE_BODY_BYTES));
        till.run(Samples.transaction(
                List.of(Samples.send(ORDERS, 9001, 7, false, 20), Samples.send(ORDERS, 9002, 1, false, 20))));
        sent.addAll(List.of(9001, 9002));
        sent.addAll(till.send(ORDERS, 2, 20));
        fleet.runFor(Duration.ofSeconds(10));
        assertThat(till.outgoing(ORDERS).delay().orElseThrow().reason()).contains("ny holds copies");
        assertThat(world.munich.directory().heldBytes()).isGreaterThan(2_600_000);
        world.munich.cutPower();
        world.munich.start();

        switchTo(store);
        assertThat(store.drain("orders")).isEqualTo(sent);
        List<Integer> replies = store.send("till/private$/orders", 2, 20);
        switchTo(till);
        assertThat(till.drain("orders")).isEqualTo(replies);
        assertThat(till.status().outgoing()).isZero();
        switchTo(store);

        assertThat(store.drain("orders")).isEmpty();
        assertThat(fleet.sites)
                .filteredOn(site -> site.machine.isUp())
                .allMatch(site -> site.status().messages() == 0);
    }

    @Test
    void aRoundReplacesTheOneBeforeAndRepeatsNothingThatHasArrived() {
        List<Integer> sent = new ArrayList<>(till.send(ORDERS, 100, 1000));
        for (int restart = 0; restart < 5; restart++) {
            fleet.runFor(Duration.ofSeconds(10));
            till.restart();
        }
        assertThat(world.munich.directory().heldBytes()).isBetween(100_000L, 130_000L);
        Map<String, ByteBuffer> withLetters = world.munich.backup();

        switchTo(store);
        world.munich.restore(withLetters); // The receipts are lost, and the letters come again.
        world.munich.start();
        switchTo(till);
        sent.addAll(till.send(ORDERS, 2, 20));
        switchTo(store);

        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void aRelayThatLosesItsDiskLosesNothingThoughTheSenderNeverNotices() {
        Map<String, ByteBuffer> bare = world.munich.backup();
        List<Integer> sent = till.send(ORDERS, 5, 20);
        fleet.runFor(Duration.ofSeconds(10));

        world.munich.restore(bare);
        world.munich.start();
        fleet.runFor(Duration.ofMinutes(3));
        switchTo(store);

        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void aSenderThatNeverPausesMakesGoodALostLetterToo() {
        Map<String, ByteBuffer> bare = world.munich.backup();
        List<Integer> sent = new ArrayList<>(till.send(ORDERS, 5, 20));
        fleet.runFor(Duration.ofSeconds(10));

        world.munich.restore(bare);
        world.munich.start();
        for (int i = 0; i < 18; i++) {
            sent.addAll(till.send(ORDERS, 1, 20));
            fleet.runFor(Duration.ofSeconds(10));
        }
        switchTo(store);

        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void lettersCrossLinksThatAreNeverUpTogether() {
        List.of(world.paris, world.munich).forEach(router -> router.machine.kill());
        List<Integer> sent = till.send(ORDERS, 5, 20);
        fleet.runFor(Duration.ofSeconds(10));
        List.of(till, world.ny).forEach(site -> site.machine.kill());
        world.munich.start();
        fleet.runFor(Duration.ofSeconds(10));
        world.london.machine.kill();

        store.start();
        fleet.runFor(Duration.ofSeconds(10));

        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void refusalsAndExpiriesComeBackAsDeadLettersAndNoMessageHasTwoEnds() {
        List<Integer> refused = till.send("store/private$/missing", 2, 20);
        List<Integer> late = till.send(ORDERS, 2, 20, reaching(Duration.ofMinutes(1)));
        List<Integer> inTime = till.send(ORDERS, 2, 20, reaching(Duration.ofHours(1)));
        fleet.runFor(Duration.ofSeconds(90));
        assertThat(till.status().deadLetters())
                .as("a relay may yet deliver them")
                .isZero();

        switchTo(store);
        assertThat(store.drain("orders")).isEqualTo(inTime);
        switchTo(till);

        assertThat(till.take("./deadletter$").stream()
                        .collect(Collectors.groupingBy(
                                letter -> letter.provenance().outcome(),
                                Collectors.mapping(
                                        letter -> Envelope.decode(letter.message())
                                                .id()
                                                .counter(),
                                        Collectors.toList()))))
                .isEqualTo(Map.of(
                        Acknowledgment.BAD_DESTINATION_QUEUE, refused, Acknowledgment.REACH_QUEUE_TIMEOUT, late));
    }

    @Test
    void aLetterThatComesAfterItsMessageWasGivenUpIsNotDelivered() {
        List<Integer> late = till.send(ORDERS, 2, 20, reaching(Duration.ofSeconds(30)));
        fleet.runFor(Duration.ofSeconds(10));
        world.munich.machine.kill();
        fleet.runFor(Duration.ofSeconds(40));
        store.start();
        till.flush();
        assertThat(till.drain("./deadletter$")).isEqualTo(late);

        till.machine.kill();
        world.munich.machine.scheduler.shiftWallClock(
                Duration.ofSeconds(-50)); // It believes that it has only just got them.
        world.munich.start();
        fleet.poll(() -> world.munich.directory().heldBytes() < 400, () -> "the letters to be handed over");
        fleet.runFor(Duration.ofMinutes(1));

        assertThat(store.drain("orders")).isEmpty();
    }

    @Test
    void aLetterFromBeforeAQueueLeftAndCameBackRepeatsNothing() {
        store.start().create("./sales", QueueOptions.transactional());
        fleet.agree();
        store.machine.kill();
        List<Integer> sent = till.send("store/sales", 2, 20);
        fleet.runFor(Duration.ofSeconds(10));
        List.of(till, world.munich).forEach(site -> site.machine.kill());

        store.start().move("./sales", world.paris);
        fleet.poll(() -> world.ny.find(QueueCriteria.any()).equals(List.of("paris/sales")), () -> "the move");
        till.start().flush();
        fleet.agree();
        world.paris.move("./sales", store);
        fleet.poll(() -> store.directory().problems().isEmpty(), () -> "the move back");
        world.munich.start();
        fleet.runFor(Duration.ofMinutes(1));
        assertThat(store.drain("./sales")).isEqualTo(sent);

        store.machine.kill();
        List<Integer> later = till.send("store/sales", 2, 20);
        switchTo(store);
        assertThat(store.drain("./sales")).isEqualTo(later);
    }

    @Test
    void aRelayCanNeitherReadNorAlterALetter() {
        Operation.Send send = Samples.send(ORDERS, 1, 3, false, 200);
        String body = HexFormat.of()
                .formatHex(Envelope.decode(send.message()).inlineBody().toArray());
        till.run(Samples.commit(List.of(send)));
        fleet.runFor(Duration.ofSeconds(10));
        assertThat(world.munich.directory().heldBytes()).isPositive();
        assertThat(hexOf(till)).contains(body);
        assertThat(hexOf(world.munich)).doesNotContain(body);

        world.munich.meddler = frame -> {
            if (frame instanceof RelayFrame.Letter letter) {
                letter.sealed()
                        .array()[letter.sealed().offset() + letter.sealed().length() - 1] ^= 1;
            }
            return frame;
        };
        switchTo(store);
        assertThat(store.drain("orders")).isEmpty();
        assertThat(store.machine.audit)
                .anyMatch(event -> event.what().contains("a letter from till that cannot be read"));

        world.munich.meddler = null;
        switchTo(till);
        switchTo(store);
        assertThat(store.drain("orders")).containsExactly(1);
    }

    private static String hexOf(Site site) {
        return site.backup().values().stream()
                .map(file -> HexFormat.of().formatHex(file.array()))
                .collect(Collectors.joining());
    }

    @Test
    void aMemberCannotListAKeyThatNoLetterCanBeSealedWith() {
        store.meddler = frame ->
                frame instanceof DirectoryFrame.Petition petition && petition.motion() instanceof Motion.Rekey rekey
                        ? new DirectoryFrame.Petition(
                                petition.number(), new Motion.Rekey(rekey.key(), Bytes.EMPTY, rekey.inUse()))
                        : frame;
        world.ny.place(store, "ny", false); // So that its link with the controller is not tunnelled.
        store.start();
        fleet.agree();
        store.restart();
        store.run(new EnterpriseRequest.RotateKeys(false));
        fleet.runFor(Duration.ofSeconds(10));
        store.machine.kill();

        List<Integer> sent = till.send(ORDERS, 2, 20);
        switchTo(store);

        assertThat(store.drain("orders")).isEqualTo(sent);
    }

    @Test
    void aRestoredDestinationIsNoticedAndMailGoesOn() {
        Map<String, ByteBuffer> empty = store.backup();
        store.start();
        till.send(ORDERS, 3, 20);
        till.flush();
        store.restore(empty);
        List<Integer> later = till.send(ORDERS, 2, 20);

        for (Site next : List.of(store, till, store, till)) {
            switchTo(next);
        }
        assertThat(till.outgoing(ORDERS).loss().orElseThrow().count()).isEqualTo(3);
        switchTo(store);
        assertThat(store.drain("orders")).isEqualTo(later);
    }
}
