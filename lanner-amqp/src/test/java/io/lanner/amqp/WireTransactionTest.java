package io.lanner.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import io.lanner.amqp.message.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.impl.ProtonDeliveryTagGenerator;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.Role;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A transaction commits whole or not at all, whatever else happens on its connection. */
class WireTransactionTest extends AmqpTest {
    private static final int PIECE = 100_000;

    private final Codec codec = new Codec();
    private RawClient client;
    private Sender coordinator;

    @BeforeEach
    void connect() throws IOException {
        client = new RawClient(gateway.port(), token, session -> {});
        coordinator = client.session
                .sender("coordinator")
                .setSource(new Source())
                .setTarget(new Coordinator())
                .setDeliveryTagGenerator(ProtonDeliveryTagGenerator.BUILTIN.SEQUENTIAL.createGenerator())
                .open();
        client.await(coordinator::isSendable);
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    private DeliveryState ask(Object wish) {
        return client.send(coordinator, codec.encode(new AmqpValue<>(wish)).toArray(), PIECE);
    }

    private Binary declare() {
        return ((Declared) ask(new Declare())).getTxnId();
    }

    private DeliveryState commit(Binary id) {
        return ask(new Discharge().setTxnId(id));
    }

    private OutgoingDelivery send(Sender sender, Binary id, Object... sections) {
        OutgoingDelivery delivery = sender.next();
        delivery.disposition(new TransactionalState().setTxnId(id), false);
        return delivery.writeBytes(Codec.view(codec.encode(sections)));
    }

    private static DeliveryState acceptedIn(Binary id) {
        return new TransactionalState().setTxnId(id).setOutcome(Accepted.getInstance());
    }

    @Test
    void anOutcomeForARangeThatIsLeftUnsettledReachesEveryMessage() {
        manager.inTransaction(tx -> IntStream.range(0, 1800).forEach(number -> queue.send(number, tx)));
        AtomicInteger got = new AtomicInteger();
        client.receiver("q")
                .deliveryReadHandler(delivery -> got.incrementAndGet())
                .open()
                .addCredit(1800);
        client.await(() -> got.get() == 1800);
        Binary id = declare();

        client.writeFrame(new Disposition()
                .setRole(Role.RECEIVER)
                .setFirst(0)
                .setLast(899)
                .setState(acceptedIn(id)));
        client.writeFrame(new Disposition()
                .setRole(Role.RECEIVER)
                .setFirst(900)
                .setLast(1799)
                .setState(Released.getInstance()));

        assertThat(commit(id)).isEqualTo(Accepted.getInstance());
        assertThat(List.of(queue.info().count(), queue.info().locked())).containsExactly(900L, 0L);
    }

    @Test
    void itCannotCommitWithoutAReceiveThatItsLinkHasGivenBack() {
        MessageQueue out = manager.createQueue("out");
        queue.send("debit");
        Binary id = declare();
        send(client.sender("out"), id, new AmqpValue<>("credit"));
        List<IncomingDelivery> got = new ArrayList<>();
        client.receiver("q")
                .setMaxMessageSize(UnsignedLong.valueOf(2000))
                .deliveryReadHandler(got::add)
                .open()
                .addCredit(2);
        client.await(() -> !got.isEmpty());
        queue.send(new byte[3000]);
        eventually(() -> queue.info().locked() == 0);

        got.get(0).disposition(acceptedIn(id), true);

        assertThat(commit(id)).isInstanceOf(Rejected.class);
        assertThat(out).isEmpty();
        assertThat(queue).hasSize(2);
    }

    @Test
    void itCannotCommitWithoutASendThatCameAfterItsLinksEnd() {
        Binary id = declare();
        Sender anonymous = client.sender(null);
        send(anonymous, id, new Properties().setTo("q"), new AmqpValue<>("first"));
        anonymous.next().settle().writeBytes(Codec.view(codec.encode(new AmqpValue<>("has no address"))));
        send(anonymous, id, new Properties().setTo("q"), new AmqpValue<>("second"));

        assertThat(commit(id)).isInstanceOf(Rejected.class);
        assertThat(queue).isEmpty();
    }

    @Test
    void openTransactionsAndUnsettledDeliveriesDoNotKeepTheirBodiesInMemory() {
        int count = 150;
        long before = heapMiB();
        Sender sender = client.sender("q");
        List<Binary> ids = Stream.generate(this::declare).limit(count).toList();
        ids.forEach(id -> client.await(send(sender, id, new Data(new byte[900_000]))::isRemotelySettled));
        client.sender("q");
        assertThat(heapMiB() - before).isLessThan(100);

        ids.forEach(id -> assertThat(commit(id)).isEqualTo(Accepted.getInstance()));
        AtomicInteger got = new AtomicInteger();
        client.receiver("q")
                .deliveryReadHandler(delivery -> {
                    delivery.readAll();
                    got.addAndGet(delivery.isPartial() ? 0 : 1);
                })
                .open()
                .addCredit(count);
        client.await(() -> got.get() == count);
        assertThat(heapMiB() - before).isLessThan(100);
    }

    private static long heapMiB() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20;
    }
}
