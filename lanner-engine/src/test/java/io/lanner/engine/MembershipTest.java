package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.Member;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MembershipTest {
    private static final String PICKS = "b/private$/picks";

    private final Fleet fleet = new Fleet(1);
    private final Site b = fleet.add("b").start().create("picks", QueueOptions.transactional());
    private final Site a = fleet.add("a").start().join(b);

    @Test
    void aTokenServesOneMachineAndExpires() {
        Site c = fleet.add("c").start();
        Site d = fleet.add("d").start();
        String used = b.invite();
        String old = b.invite();
        c.expect(Reply.Text.class, new EnterpriseRequest.Join(used, ""));
        b.restart();

        assertThat(d.refusal(new EnterpriseRequest.Join(used, "")).message()).contains("has been used");
        assertThat(d.refusal(new EnterpriseRequest.Join(old, "C")).message()).contains("name c is taken");
        b.machine.scheduler.shiftWallClock(Duration.ofDays(1));
        assertThat(d.refusal(new EnterpriseRequest.Join(old, "")).message()).contains("expired");
        assertThat(a.refusal(new EnterpriseRequest.Invite(1000, List.of())).message())
                .contains("run this on b");
    }

    @Test
    void aTokenSurvivesWhatMailAddsAndNoTypingSlipPasses() {
        String token = b.invite();

        assertThat(Token.parse("\uFEFF " + token.substring(0, 40) + "\r\n" + token.substring(40) + "\u00A0\n")
                        .text())
                .isEqualTo(token);
        for (int i = 0; i < token.length(); i++) {
            String mistyped = token.substring(0, i) + (token.charAt(i) == 'x' ? 'y' : 'x') + token.substring(i + 1);
            assertThatThrownBy(() -> Token.parse(mistyped)).hasMessageContaining("mistyped");
        }
    }

    @Test
    void aMachineThatWasOffForOverAYearGetsBackInAndIsRenewedThroughAnyMember() {
        Site c = fleet.add("c").start().create("picks", QueueOptions.defaults()).join(b);
        fleet.runFor(Duration.ofSeconds(1));
        Instant first = a.view("a").certified();
        a.machine.kill();
        fleet.sites.forEach(site -> site.machine.scheduler.shiftWallClock(Duration.ofDays(400)));
        fleet.runFor(Duration.ofSeconds(10));
        b.machine.kill();
        List<Integer> sent = a.start().send("c/private$/picks", 3, 20);
        a.flush();

        assertThat(c.drain("picks")).isEqualTo(sent);
        assertThat(a.view("a").certified()).isAfter(first.plus(Duration.ofDays(399)));
    }

    @Test
    void aRemovedMachineIsRefusedByEveryMemberAndKeepsItsMessagesForWhenItJoinsAgain() {
        Site c = fleet.add("c").start().create("picks", QueueOptions.defaults()).join(b);
        fleet.runFor(Duration.ofSeconds(1));
        a.machine.kill();
        b.run(new Amendment.RemoveMachine("A"));
        List<Integer> sent = a.start().send("c/private$/picks", 3, 20);
        fleet.runFor(Duration.ofSeconds(10));

        assertThat(c.drain("picks")).isEmpty();
        assertThat(a.outgoing("c/private$/picks").delay().orElseThrow().reason())
                .contains("a was removed");
        assertThat(c.refusal(new EnterpriseRequest.CheckDestination("a/private$/x", false))
                        .message())
                .contains("was removed");
        a.run(new EnterpriseRequest.ResetIdentity(a.status().id(), "")).join(b).flush();
        assertThat(c.drain("picks")).isEqualTo(sent);
    }

    @Test
    void machinesFindEachOtherAfterEitherHasMoved() {
        Site c = fleet.add("c").start().create("picks", QueueOptions.defaults()).join(b);
        fleet.runFor(Duration.ofSeconds(1));
        for (Site mover : List.of(c, b, a)) {
            mover.address = mover.name() + ".elsewhere:18011";
            mover.restart();
            fleet.runFor(Duration.ofSeconds(2));
            List<Integer> sent = a.send("c/private$/picks", 2, 20);
            a.flush();

            assertThat(c.drain("picks")).isEqualTo(sent);
            assertThat(c.view(mover.name()).addresses()).containsOnly(mover.address);
        }
    }

    @Test
    void everyWayOfWritingAMemberSharesOneOrder() {
        List<Integer> sent = new ArrayList<>();
        for (String path : List.of(
                "B\\Private$\\Picks",
                "FormatName:DIRECT=OS:b\\private$\\picks",
                "b.test:18010/private$/picks",
                "DIRECT=OS:b.test\\private$\\picks")) {
            sent.addAll(a.send(path, 2, 20));
        }
        a.flush();

        assertThat(a.outgoing()).hasSize(1);
        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void anUnknownMachineIsRefusedUnlessItIsExpected() {
        String path = "later/private$/picks";
        assertThat(a.refusal(Samples.commit(List.of(Samples.send(path, 0, 3, false, 1))))
                        .code())
                .isEqualTo(ErrorCode.MACHINE_NOT_FOUND);

        List<Integer> sent =
                a.run(new EnterpriseRequest.CheckDestination(path, true)).send(path, 3, 20);
        assertThat(a.outgoing(path).delay().orElseThrow().reason()).contains("not a member");
        Site later = fleet.add("later")
                .start()
                .create("picks", QueueOptions.defaults())
                .join(b);
        a.flush();
        assertThat(later.drain("picks")).isEqualTo(sent);
    }

    @Test
    void anotherVersionAGarbledFrameAndAStrangerAreEachRefusedWithTheCause() {
        Member forged = Member.newcomer(new UUID(1, 1), "x", List.of(), Bytes.of(new byte[1]), Bytes.EMPTY);

        assertThat(answerTo(out -> out.putByte(1).putInt(Frame.VERSION + 1))).contains("protocol versions 2 and 1");
        assertThat(answerTo(out -> out.putByte(1).putInt(Frame.VERSION).putByte(7)))
                .contains("garbled");
        assertThat(answerTo(new StreamFrame.Open(1, new UUID(1, 1), "picks", 0)::encode))
                .contains("during the greeting");
        assertThat(answerTo(new LinkFrame.Hello(new UUID(1, 1), forged, List.of(), false, 0)::encode))
                .contains("not signed");
        List<Integer> sent = a.send(PICKS, 2, 20);
        a.flush();
        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    private String answerTo(Consumer<Encoder> frame) {
        List<Frame> answers = new ArrayList<>();
        Outlet outlet = new Outlet() {
            @Override
            public void send(Bytes bytes) {
                answers.add(Frame.decode(new Decoder(bytes).getBytes()));
            }

            @Override
            public void setReading(boolean reading) {}

            @Override
            public void close() {}
        };
        Encoder out = new Encoder(64);
        int mark = out.beginLength();
        frame.accept(out);
        out.endLength(mark);
        fleet.post(
                b,
                0,
                () -> b.machine
                        .engine()
                        .accept(outlet, Bytes.of(new byte[1]))
                        .onInput(ByteBuffer.wrap(out.bytes().toArray())));
        fleet.runUntil(() -> !answers.isEmpty(), () -> "an answer");
        return ((LinkFrame.Refused) answers.get(0)).reason();
    }
}
