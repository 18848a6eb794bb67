package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueuesTest extends Contract {
    @Test
    void aPrivateAndAPublicQueueOfOneNameAreTwoQueues() {
        MessageQueue published = manager.createQueue("./plain");
        published.send("public");
        plain.send("private");

        assertThat(published.path()).isEqualTo("./plain");
        assertThat(plain.path()).isEqualTo("./private$/plain");
        assertThat(drain(published)).containsExactly("public");
        assertThat(drain(plain)).containsExactly("private");
    }

    @Test
    void everyLocalAddressOfAPrivateQueueReachesIt() {
        int port = host.address().orElseThrow().getPort();
        List<String> addresses = List.of(
                "plain",
                "PLAIN",
                "private$/plain",
                ".\\Private$\\plain",
                "./private$/plain",
                "STORE-7\\private$\\plain",
                "localhost/private$/plain",
                "127.0.0.1:" + port + "/private$/plain",
                "FormatName:DIRECT=OS:.\\private$\\plain",
                "direct=os:store-7\\private$\\plain",
                "FormatName:DIRECT=TCP:127.0.0.1:" + port + "\\private$\\plain",
                "FormatName:PRIVATE=" + manager.status().id() + "\\1");

        addresses.forEach(address -> manager.queue(address).send(address));

        assertThat(drain(plain)).isEqualTo(addresses);
    }

    @Test
    void everyLocalAddressOfAPublicQueueReachesIt() {
        MessageQueue queue =
                manager.createQueue("./news", QueueOptions.defaults().withLabel("The news"));
        List<String> addresses = List.of(
                ".\\NEWS",
                "store-7/news",
                "DIRECT=OS:store-7\\news",
                "FormatName:PUBLIC=" + queue.info().id(),
                "Label:The news");

        addresses.forEach(address -> manager.queue(address).send(address));

        assertThat(drain(queue)).isEqualTo(addresses);
    }

    @Test
    void creatingAQueueTwiceFailsInAnyLetterCase() {
        assertThat(assertFails(ErrorCode.QUEUE_EXISTS, () -> manager.createQueue("PLAIN")))
                .hasMessageContaining("plain");
    }

    @Test
    void ensureKeepsAQueueThatFitsWhatIsStated() {
        orders.send("kept");

        manager.ensureQueue("orders");
        manager.ensureQueue("orders", QueueOptions.transactional().withLabel(""));

        assertThat(drain(orders)).containsExactly("kept");
    }

    @Test
    void ensureNamesTheOptionThatConflicts() {
        Map.of(
                        "transactional", QueueOptions.transactional(),
                        "label", QueueOptions.defaults().withLabel("other"),
                        "quota", QueueOptions.defaults().withQuota(5))
                .forEach((word, options) -> assertThat(
                                assertFails(ErrorCode.QUEUE_EXISTS, () -> manager.ensureQueue("plain", options)))
                        .hasMessageContaining(word));
    }

    @Test
    void aMissingQueueIsAnErrorAtEachUse() {
        MessageQueue missing = manager.queue("missing");

        assertThat(manager.exists("missing")).isFalse();
        assertThat(manager.exists("plain")).isTrue();
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> missing.send("x"));
        assertFails(ErrorCode.QUEUE_NOT_FOUND, missing::receive);
        assertFails(ErrorCode.QUEUE_NOT_FOUND, missing::peek);
        assertFails(ErrorCode.QUEUE_NOT_FOUND, missing::purge);
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> missing.listen((message, tx) -> {}));
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> manager.deleteQueue("missing"));
    }

    @Test
    void theListIsSortedAndCountsMessages() {
        manager.createQueue("Alpha");
        orders.send("one");

        assertThat(manager.queues())
                .extracting(QueueInfo::path)
                .containsExactly("./private$/Alpha", orders.path(), plain.path());
        assertThat(manager.queues()).extracting(QueueInfo::count).containsExactly(0L, 1L, 0L);
        assertThat(manager.status().queues()).isEqualTo(3);
        assertThat(manager.status().messages()).isEqualTo(1);
    }

    @Test
    void anUpdateChangesOnlyWhatItStatesAndNeverTheKind() {
        orders.update(QueueOptions.defaults().withLabel("Orders"));
        orders.update(QueueOptions.defaults().withQuota(4096));
        assertFails(ErrorCode.ILLEGAL_PROPERTY_VALUE, () -> plain.update(QueueOptions.transactional()));
        restart(EmbeddedOptions.defaults());

        assertThat(orders.info())
                .extracting(QueueInfo::label, QueueInfo::quota, QueueInfo::transactional)
                .containsExactly("Orders", 4096L, true);
    }

    @Test
    void aPurgeLeavesLockedMessages() {
        numbers(3).forEach(orders::send);
        try (Transaction tx = manager.begin()) {
            orders.receive(tx);

            assertThat(orders.purge()).isEqualTo(2);
            assertThat(orders.info().locked()).isEqualTo(1);
        }
        assertThat(drain(orders)).containsExactly("0");
    }

    @Test
    void deletingAQueueFailsThoseWhoWaitOnIt() {
        Caller<Message> receiver = Caller.<Message>start(plain::receive).waiting();
        Caller<Message> peeker = Caller.<Message>start(plain::peek).waiting();

        manager.deleteQueue("plain");

        assertFails(ErrorCode.QUEUE_DELETED, receiver::result);
        assertFails(ErrorCode.QUEUE_DELETED, peeker::result);
    }

    @Test
    void aQueueMadeAgainHasNothingOfItsNamesake() {
        orders.send("old");
        Transaction tx = manager.begin();
        orders.receive(tx);

        manager.deleteQueue("orders");
        manager.createQueue("orders").send("new");

        assertFails(ErrorCode.QUEUE_DELETED, tx::commit);
        assertThat(drain(orders)).containsExactly("new");
    }
}
