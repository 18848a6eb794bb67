package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessagesTest extends Contract {
    @Test
    void everyPropertyArrivesAsItWasSent() {
        MessageId id = plain.send(Message.builder()
                .body("<a/>")
                .label("Größe 📦")
                .priority(6)
                .contentType("text/xml")
                .correlationId("request-9")
                .responseQueue(orders)
                .appSpecific(-5)
                .bodyType(8)
                .extension(new byte[] {1, 0, -1})
                .header("z", "last?")
                .header("Z", "")
                .header("", "nameless")
                .build());
        restart(EmbeddedOptions.defaults());

        Message message = plain.receive();

        assertThat(message.id()).isEqualTo(id);
        assertThat(message.bodyText()).isEqualTo("<a/>");
        assertThat(message.bodySize()).isEqualTo(4);
        assertThat(message.label()).isEqualTo("Größe 📦");
        assertThat(message.priority()).isEqualTo(6);
        assertThat(message.contentType()).isEqualTo("text/xml");
        assertThat(message.correlationId()).contains("request-9");
        assertThat(message.responseQueue()).contains(orders.path());
        assertThat(message.appSpecific()).isEqualTo(-5);
        assertThat(message.bodyType()).isEqualTo(8);
        assertThat(message.extension()).containsExactly(1, 0, -1);
        assertThat(message.headers()).containsExactly(entry("z", "last?"), entry("Z", ""), entry("", "nameless"));
        assertThat(message.sentTime()).isAfter(Instant.EPOCH);
        assertThat(message.arrivedTime()).isAfter(Instant.EPOCH);
        assertThat(message.deliveryCount()).isEqualTo(1);
    }

    @Test
    void aBareMessageHasTheDefaults() {
        plain.send(Message.builder().build());

        Message message = plain.receive();

        assertThat(message.bodyBytes()).isEmpty();
        assertThat(message.label()).isEmpty();
        assertThat(message.priority()).isEqualTo(Message.DEFAULT_PRIORITY);
        assertThat(message.isExpress()).isFalse();
        assertThat(message.correlationId()).isEmpty();
        assertThat(message.headers()).isEmpty();
    }

    @Test
    void aForwardedMessageKeepsItsPropertiesUnderANewId() {
        MessageId first = plain.send(
                Message.builder().body(new Order("A-1", 3)).label("rush").build());

        orders.send(plain.receive().toBuilder().header("hop", "1").build());

        Message forwarded = orders.receive();
        assertThat(forwarded.id()).isNotEqualTo(first);
        assertThat(forwarded.label()).isEqualTo("rush");
        assertThat(forwarded.contentType()).isEqualTo("application/json");
        assertThat(forwarded.body(Order.class)).isEqualTo(new Order("A-1", 3));
    }

    @Test
    void stringsAndBytesTravelAsTheyAreAndObjectsAsJson() {
        plain.send("注文");
        plain.send(new byte[] {0, -1});
        plain.send(new Order("A-1", 3));

        assertThat(plain.browse().map(Message::contentType)).containsExactly("text/plain", "", "application/json");
        assertThat(plain.receive(byte[].class)).isEqualTo("注文".getBytes(UTF_8));
        assertThat(plain.receive(byte[].class)).containsExactly(0, -1);
        assertThat(plain.receive(String.class)).isEqualTo("{\"id\":\"A-1\",\"quantity\":3}");
    }

    @Test
    void anAmountKeepsEveryDigit() {
        Map<String, BigDecimal> payment = Map.of("amount", new BigDecimal("12345678901234567.10"));
        plain.send(payment);

        Map<?, ?> received = plain.receive(Map.class);

        assertThat(received).isEqualTo(payment);
    }

    @Test
    void aQueuesFormatterWritesObjectsAndReadsOnlyItsOwn() {
        MessageQueue csv = plain.withFormatter(new Csv());
        csv.send(new Order("A-1", 3));
        plain.send(new Order("A-2", 4));

        assertThat(plain.peek().bodyText()).isEqualTo("A-1,3");
        assertThat(csv.receive(Order.class)).isEqualTo(new Order("A-1", 3));
        assertThat(csv.receive(Order.class)).isEqualTo(new Order("A-2", 4));
        assertFails(ErrorCode.FORMATTER_FAILED, () -> csv.send(List.of("no order")));
    }

    @Test
    void aFailedDecodeLeavesTheMessageInItsPlace() {
        for (MessageQueue queue : List.of(plain, orders)) {
            queue.send("{\"id\":\"A-1\",\"quantity\":2.5}");
            queue.send(new byte[] {-1});

            assertFails(ErrorCode.FORMATTER_FAILED, () -> queue.receive(Order.class));
            assertThat(queue.receive().bodyText()).contains("2.5");
            assertFails(ErrorCode.FORMATTER_FAILED, () -> queue.receive(String.class));
            assertThat(queue.receive(byte[].class)).containsExactly(-1);
        }
    }

    @Test
    void theLargestLabelPropertiesAndInlineBodyFitTogether() {
        String label = "é".repeat(Limits.MESSAGE_LABEL_CHARS);
        byte[] extension = randomBytes(Limits.PROPERTY_BYTES - 2 * label.length() - 6);
        MessageBuilder builder =
                Message.builder().label(label).extension(extension).body(randomBytes(Limits.INLINE_BODY_BYTES));

        manager.inTransaction(tx -> {
            plain.send(new byte[500 << 10], tx);
            orders.send(builder.build(), tx);
        });

        assertThat(orders.receive().extension()).isEqualTo(extension);
        assertFails(ErrorCode.MESSAGE_TOO_LARGE, () -> builder.appSpecific(1).build());
    }

    private static final class Csv implements Formatter {
        @Override
        public String contentType() {
            return "text/csv";
        }

        @Override
        public int write(Object value, OutputStream body) throws IOException {
            Order order = (Order) value;
            body.write((order.id() + "," + order.quantity()).getBytes(UTF_8));
            return 0;
        }

        @Override
        public <T> T read(Message message, Class<T> type) {
            String[] fields = message.bodyText().split(",", -1);
            return type.cast(new Order(fields[0], Integer.parseInt(fields[1])));
        }
    }
}
