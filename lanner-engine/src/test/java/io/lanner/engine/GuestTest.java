package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.core.wire.Verifier;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class GuestTest {
    private final Fleet fleet = new Fleet(1);
    private final Site hub = fleet.add("hub").start();
    private final Site home = fleet.add("home").start().join(hub);
    private final Site host = fleet.add("host").start().join(hub);

    /** The owner of one machine, as a client of another. */
    private final class Guest implements Wire.Peer {
        private final ArrayDeque<Reply> replies = new ArrayDeque<>();
        private final Wire wire;
        private long number;

        Guest(Site from, Site to) {
            wire = from.machine.dial(this);
            logIn();
            assertThat(call(new DirectoryRequest.PatchThrough(to.name()))).isEqualTo(Reply.DONE);
            logIn();
        }

        private void logIn() {
            Request.Hello hello = new Request.Hello(Trustees.OWNER, Bytes.of(new byte[Protocol.NONCE_BYTES]));
            Bytes exchange = Protocol.exchange(hello, (Reply.Challenge) call(hello));
            Bytes proof = Verifier.Secret.of(Decoder.text(SimulatedMachine.TOKEN), Bytes.EMPTY, 0)
                    .proof(exchange);
            assertThat(call(new Request.Login(proof, new UUID(1, number), 1, false)))
                    .isInstanceOf(Reply.Welcome.class);
        }

        Reply call(Request request) {
            wire.write(new Request.Frame(++number, number, request));
            fleet.runUntil(() -> !replies.isEmpty(), request::toString);
            return replies.remove();
        }

        @Override
        public void onReply(Wire from, Reply.Frame frame) {
            replies.add(frame.reply());
        }

        @Override
        public void onClosed(Wire closed) {}
    }

    private static Request sending(String path, String sender, String administrationQueue) {
        Terms terms = new Terms(
                AcknowledgeType.POSITIVE_ARRIVAL.bit(),
                false,
                Terms.DeadLetters.FAILURES,
                Terms.NEVER,
                Terms.NEVER,
                0,
                null,
                Protection.NONE,
                false);
        Envelope message = new Envelope(
                Samples.id(1),
                0,
                3,
                false,
                0,
                terms,
                Sender.of(sender, false),
                Bytes.EMPTY,
                0,
                Samples.properties(administrationQueue, ""),
                Bytes.EMPTY);
        return Samples.commit(List.of(new Operation.Send(path, 0, message.encode())));
    }

    @Test
    void aGuestCannotBorrowItsHostsRightsOnAThirdMachine() {
        hub.create("open", QueueOptions.defaults())
                .create("guarded", QueueOptions.defaults())
                .run(new AccessRequest.EditList(
                        "open", false, AccessRequest.EditList.Edit.ALLOW, "everyone", Rights.SEND))
                .run(new AccessRequest.EditList(
                        "guarded", false, AccessRequest.EditList.Edit.DENY, "machine:home", Rights.SEND));
        host.create("open", QueueOptions.defaults());
        home.create("admin", QueueOptions.defaults());
        fleet.agree();
        Guest guest = new Guest(home, host);

        Reply reply = guest.call(sending(hub.path("open"), "home/owner", hub.path("guarded")));
        fleet.runFor(Duration.ofSeconds(5));

        assertThat(hub.info("guarded").count()).isZero();
        assertThat(((Reply.Failed) reply).code()).isEqualTo(ErrorCode.ACCESS_DENIED);
        assertThat(guest.call(sending("open", "home/owner", home.path("admin"))))
                .isEqualTo(Reply.DONE);
    }
}
