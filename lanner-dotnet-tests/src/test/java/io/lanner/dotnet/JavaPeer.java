package io.lanner.dotnet;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.formats.ActiveXMessageFormatter;
import io.lanner.formats.BinaryMessageFormatter;
import io.lanner.formats.XmlMessageFormatter;
import io.lanner.formats.dotnet.DotNetType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The Java end of an exchange of objects with C#. It doubles the amounts that it is sent. */
final class JavaPeer {
    private static final String ASSEMBLY = "Lanner.Messaging.Tests";

    @DotNetType(name = ASSEMBLY + ".FormatterTests+Line", assembly = ASSEMBLY)
    record Line(String sku, BigDecimal price) {}

    @DotNetType(name = ASSEMBLY + ".FormatterTests+Order", assembly = ASSEMBLY)
    record Order(UUID id, List<Line> lines) {}

    private JavaPeer() {}

    static void answer(QueueManager manager, String path) {
        Message request = manager.queue(path).receive(Duration.ZERO).orElseThrow();
        Formatter formatter = switch (request.label()) {
            case "xml" -> new XmlMessageFormatter();
            case "binary" -> new BinaryMessageFormatter();
            default -> new ActiveXMessageFormatter();
        };
        Object reply = formatter instanceof ActiveXMessageFormatter
                ? twice(request.body(BigDecimal.class))
                : doubled(request.body(Order.class));
        manager.queue(request.responseQueue().orElseThrow())
                .send(Message.builder()
                        .body(reply)
                        .formatter(formatter)
                        .correlationId(request.id().toString())
                        .build());
    }

    private static Order doubled(Order order) {
        assertThat(order.lines()).containsExactly(new Line("thé <1>", new BigDecimal("2.50")));
        return new Order(
                order.id(),
                order.lines().stream()
                        .map(line -> new Line(line.sku(), twice(line.price())))
                        .toList());
    }

    private static BigDecimal twice(BigDecimal amount) {
        return amount.add(amount);
    }
}
