package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReplacedDirectoryTest extends Proxied {
    @Test
    void aSendUnderWayIsUnknownAndTheNextOneWorks() throws IOException {
        proxy.line().replies.hold();
        Caller<MessageId> sender = Caller.start(() -> orders.send("old"));
        proxy.line().replies.awaitHeld();

        replaceDirectory(true);
        reveal();

        assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, Outcome.UNKNOWN, sender::result);
        orders.send("new");
        assertThat(drain(orders)).containsExactly("new");
    }

    @Test
    void aCommitDoesNotRemoveTheNewMessageThatHasTheOldOnesPlace() throws IOException {
        orders.send("old");
        Transaction tx = manager.begin();
        long place = orders.receive(tx).lookupId();

        replaceDirectory(true);
        direct.queue("orders").send("new");
        reveal();
        assertThat(orders.peek().lookupId()).isEqualTo(place);

        assertFails(ErrorCode.TRANSACTION_ABORTED, tx::commit);
        assertThat(drain(orders)).containsExactly("new");
    }

    @Test
    void norDoesACommitThatWaitedForTheConnection() throws IOException {
        orders.send("old");
        Transaction tx = manager.begin();
        orders.receive(tx);
        replaceDirectory(true);
        direct.queue("orders").send("new");
        Caller<ManagerStatus> other = Caller.start(manager::status);
        eventually(() -> proxy.turnedAway() > 0);

        CompletableFuture<Void> commit = tx.commitAsync();
        reveal();

        assertFails(ErrorCode.TRANSACTION_ABORTED, () -> Caller.resultOf(commit));
        assertThat(other.result().messages()).isEqualTo(1);
        assertThat(drain(orders)).containsExactly("new");
    }

    @Test
    void aBodyIsNotSplicedFromTwoMessages() throws IOException {
        byte[] replacement = randomBytes(2 << 20);
        plain.send(new byte[replacement.length]);
        proxy.line().replies.holdAfter(1 << 20);
        Caller<byte[]> receiver = Caller.start(() -> plain.receive(byte[].class));
        proxy.line().replies.awaitHeld();

        replaceDirectory(true);
        direct.queue("plain").send(replacement);
        reveal();

        assertThat(Arrays.mismatch(receiver.result(), replacement)).isEqualTo(-1);
    }

    @Test
    void aNewTokenEndsAWaitAtOnce() throws IOException {
        Caller<Message> receiver = Caller.<Message>start(orders::receive).waiting();

        replaceDirectory(false);
        reveal();

        assertFails(ErrorCode.ACCESS_DENIED, receiver::result);
    }

    private void replaceDirectory(boolean sameToken) throws IOException {
        stopHost();
        Path old = Files.move(data, temporary.resolve("old"));
        if (sameToken) {
            Files.copy(old.resolve("owner.token"), Files.createDirectory(data).resolve("owner.token"));
        }
        startHostUnseen();
    }
}
