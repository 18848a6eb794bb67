package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.StreamFrame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Something between A and B alters what A sends. */
class MeddlingTest {
    private static final String PAYMENTS = "b/private$/payments";
    private static final int LARGE = Limits.INLINE_BODY_BYTES + 1000;

    private final Fleet fleet = new Fleet(1);
    private final Site b = fleet.add("b")
            .start()
            .create("payments", QueueOptions.defaults().withAuthenticate(true))
            .create("open", QueueOptions.defaults());
    private final Site a = fleet.add("a").start().join(b);

    @ParameterizedTest
    @ValueSource(ints = {0, 20, LARGE, 2 * Limits.INLINE_BODY_BYTES})
    void signedAndEncryptedMessagesArriveWhole(int bytes) {
        List<Integer> sent = a.send(PAYMENTS, 3, bytes, terms(Protection.BOTH));
        a.flush();

        assertThat(b.drain("payments")).isEqualTo(sent);
    }

    @Test
    void anUnsignedOneIsDeadLettered() {
        checkRefused(PAYMENTS, 20, Protection.NONE, Acknowledgment.BAD_SIGNATURE, "takes only signed messages");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, LARGE})
    void oneWhoseBodyWasAlteredIsDeadLettered(int bytes) {
        a.meddler = frame ->
                frame instanceof StreamFrame.Signed signed && (bytes < LARGE || isPart(Frame.decode(signed.frame()), 2))
                        ? new StreamFrame.Signed(signed.channel(), signed.signature(), flipLast(signed.frame()))
                        : frame;

        checkRefused(PAYMENTS, bytes, Protection.SIGNED, Acknowledgment.BAD_SIGNATURE, "altered or replayed");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, LARGE})
    void oneWhoseSignatureWasTakenOffIsDeadLettered(int bytes) {
        a.meddler = frame ->
                frame instanceof StreamFrame.Signed signed && (bytes < LARGE || isPart(Frame.decode(signed.frame()), 2))
                        ? Frame.decode(signed.frame())
                        : frame;

        checkRefused(PAYMENTS, bytes, Protection.SIGNED, Acknowledgment.BAD_SIGNATURE, "altered or replayed");
    }

    @Test
    void anEarlierMessageThatIsReplayedInAnothersPlaceIsDeadLettered() {
        StreamFrame.Signed earlier = record();
        Bytes message = ((StreamFrame.Transfer) Frame.decode(earlier.frame()))
                .parcels()
                .get(0)
                .message();
        a.meddler = frame -> frame instanceof StreamFrame.Signed signed
                ? new StreamFrame.Signed(
                        signed.channel(),
                        earlier.signature(),
                        encode(withMessages(Frame.decode(signed.frame()), own -> message)))
                : frame;

        checkRefused(PAYMENTS, 20, Protection.SIGNED, Acknowledgment.BAD_SIGNATURE, "altered or replayed");
    }

    @Test
    void aWholeFrameThatIsReplayedInANewStreamIsRefused() {
        StreamFrame.Signed earlier = record();
        a.restart();
        a.meddler = frame -> frame instanceof StreamFrame.Signed signed
                ? new StreamFrame.Signed(signed.channel(), earlier.signature(), earlier.frame())
                : frame;
        a.send(PAYMENTS, 1, 20, terms(Protection.SIGNED));
        fleet.runFor(Duration.ofSeconds(5));

        assertThat(b.drain("payments")).isEmpty();
        assertThat(b.machine.audit)
                .anyMatch(event ->
                        event.kind() == AuditEvent.Kind.REFUSAL && event.what().contains("altered or replayed"));
    }

    @Test
    void oneThatIsLedToAnotherQueueIsDeadLettered() {
        a.meddler = frame -> frame instanceof StreamFrame.Open open
                ? new StreamFrame.Open(open.channel(), open.stream(), "./private$/open", 0)
                : frame;

        checkRefused(PAYMENTS, 20, Protection.SIGNED, Acknowledgment.BAD_SIGNATURE, "altered or replayed");
        checkRefused(PAYMENTS, 20, Protection.ENCRYPTED, Acknowledgment.BAD_ENCRYPTION, "encrypted for another queue");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, LARGE})
    void alteredCiphertextIsDeadLettered(int bytes) {
        a.meddler = frame -> bytes < LARGE
                ? withMessages(frame, MeddlingTest::flipLast)
                : frame instanceof StreamFrame.Part part && isPart(part, 2)
                        ? new StreamFrame.Part(part.channel(), part.of(), part.message(), 2, flipLast(part.bytes()))
                        : frame;

        checkRefused("b/private$/open", bytes, Protection.ENCRYPTED, Acknowledgment.BAD_ENCRYPTION, "it was altered");
        assertThat(b.machine.disk.usedBytes("body-")).isZero();
    }

    @Test
    void aMachineCannotBorrowTheRightsOfAnothersUser() {
        b.run(new AccessRequest.AddUser("boss", null, true));
        b.run(new AccessRequest.EditList("open", false, AccessRequest.EditList.Edit.DENY, "machine:a", Rights.SEND));
        for (String claimed : List.of("boss", "b/boss", "b/owner")) {
            a.meddler = frame -> withMessages(frame, bytes -> forged(bytes, Sender.of(claimed, true), Terms.PLAIN, ""));
            checkRefused("b/private$/open", 20, Protection.NONE, Acknowledgment.ACCESS_DENIED, "lacks the right send");
        }
    }

    @Test
    void aSendersNameThatCouldNotBeStoredAgainIsRefused() {
        a.meddler = frame ->
                withMessages(frame, bytes -> forged(bytes, Sender.of("x".repeat(2048), true), Terms.PLAIN, ""));
        checkRefused("b/private$/open", 20, Protection.NONE, Acknowledgment.ACCESS_DENIED, "too long");
    }

    @ParameterizedTest
    @ValueSource(strings = {"open", "./deadletter$"})
    void aMachinePlantsNoDeadLetterThatLeadsWhereItMayNotSend(String closed) {
        b.run(new AccessRequest.EditList(closed, false, AccessRequest.EditList.Edit.DENY, "machine:a", Rights.SEND));
        Terms reporting = new Terms(
                15, false, Terms.DeadLetters.FAILURES, Terms.NEVER, Terms.NEVER, 0, null, Protection.NONE, false);
        a.meddler = frame -> frame instanceof StreamFrame.Open open
                ? new StreamFrame.Open(open.channel(), open.stream(), "./deadletter$", 0)
                : withMessages(frame, bytes -> forged(bytes, Sender.OWNER, reporting, "./private$/open"));
        checkRefused(PAYMENTS, 20, Protection.NONE, Acknowledgment.ACCESS_DENIED, "lacks the right send");
    }

    private static Bytes forged(Bytes message, Sender sender, Terms terms, String administrationQueue) {
        Envelope old = Envelope.decode(message);
        return new Envelope(
                        old.id(),
                        0,
                        3,
                        false,
                        0,
                        terms,
                        sender,
                        Bytes.EMPTY,
                        old.bodyLength(),
                        Samples.properties(administrationQueue, ""),
                        old.inlineBody())
                .encode();
    }

    private StreamFrame.Signed record() {
        List<StreamFrame.Signed> seen = new ArrayList<>();
        a.meddler = frame -> {
            if (frame instanceof StreamFrame.Signed signed) {
                seen.add(new StreamFrame.Signed(
                        0, signed.signature().copy(), signed.frame().copy()));
            }
            return frame;
        };
        List<Integer> first = a.send(PAYMENTS, 1, 20, terms(Protection.SIGNED));
        a.flush();
        assertThat(b.drain("payments")).isEqualTo(first);
        return seen.get(0);
    }

    private void checkRefused(String path, int bytes, Protection protection, Acknowledgment outcome, String reason) {
        List<Integer> sent = a.send(path, 1, bytes, terms(protection));
        a.flush();
        Reply.Messages letters = a.expect(Reply.Messages.class, Samples.receive("./deadletter$", 10));
        a.run(Samples.commit(Samples.removals(letters)));

        assertThat(Samples.ids(letters)).isEqualTo(sent);
        assertThat(letters.deliveries().get(0).provenance().outcome()).isEqualTo(outcome);
        assertThat(letters.deliveries().get(0).provenance().reason()).contains(reason);
        assertThat(b.status().messages()).isZero();
    }

    static Terms terms(Protection protection) {
        return new Terms(0, false, Terms.DeadLetters.FAILURES, Terms.NEVER, Terms.NEVER, 0, null, protection, false);
    }

    private static boolean isPart(Frame frame, int index) {
        return frame instanceof StreamFrame.Part part && part.index() == index;
    }

    private static Frame withMessages(Frame frame, UnaryOperator<Bytes> change) {
        return frame instanceof StreamFrame.Transfer transfer
                ? new StreamFrame.Transfer(
                        transfer.channel(),
                        transfer.previous(),
                        transfer.nowMs(),
                        transfer.parcels().stream()
                                .map(parcel -> new StreamFrame.Parcel(
                                        parcel.stamp(), parcel.flags(), parcel.past(), change.apply(parcel.message())))
                                .toList())
                : frame;
    }

    private static Bytes encode(Frame frame) {
        Encoder out = new Encoder(256);
        frame.encode(out);
        return out.bytes();
    }

    private static Bytes flipLast(Bytes bytes) {
        byte[] copy = bytes.toArray();
        copy[copy.length - 1] = (byte) ~copy[copy.length - 1];
        return Bytes.of(copy);
    }
}
