package io.lanner.formats;

import static io.lanner.formats.Bodies.ACTIVE_X;
import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.XML;
import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.withFormatter;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.formats.SamplesTest.Order;
import io.lanner.formats.SamplesTest.Person;
import io.lanner.formats.dotnet.Scalar;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which formatter reads a body, and when a body is left as it is. */
class ChoosingTest {
    @Test
    void aQueueWithNoFormatterReadsWhatAnyOfThemWrote(@TempDir Path directory) {
        try (QueueManager manager = Embedded.open(directory)) {
            MessageQueue queue = manager.createQueue("orders");
            byte[] large = new byte[2 << 20];
            for (Formatter formatter : List.of(XML, BINARY, ACTIVE_X, Formatter.json())) {
                Object object = formatter == ACTIVE_X ? 7 : SamplesTest.ORDER;
                for (Object value : List.of("text", new byte[] {1, 2}, large, object)) {
                    queue.withFormatter(formatter).send(value);
                    assertThat((Object) queue.receive(value.getClass())).isEqualTo(value);
                }
            }
            queue.send(sample("bin-order-nested.bin"));
            assertThat(queue.receive(Order.class)).isEqualTo(SamplesTest.ORDER);
        }
    }

    @Test
    void onlyAWrappedStringIsUnwrapped() {
        for (String text : List.of(
                "<string>a</string>",
                "<?xml version='1.0'?><strings/>",
                "<?xml version='1.0'?><string xmlns='urn:a'/>",
                "<3",
                "<?xml",
                "")) {
            assertThat(xml(text).body(String.class)).isEqualTo(text);
        }
        String wrapped = sample("xml-string-hello.xml").bodyText();
        assertThat(Message.builder().body(wrapped).build().body(String.class)).isEqualTo(wrapped);
        assertThat(written(XML, Scalar.STRING.of(wrapped)).body(String.class)).isEqualTo(wrapped);
        assertThat(msmq(3, "1234".getBytes(UTF_8)).body(String.class)).isEqualTo("1234");
        assertThat(withFormatter(xml("<string>a</string>"), XML).body(String.class))
                .isEqualTo("a");
    }

    @Test
    void bytesAreNeverUnwrappedByTheirLook() {
        Message wrapped = sample("xml-bytes.xml");
        List<Message> messages = List.of(
                wrapped,
                wrapped.toBuilder().contentType("application/xml").build(),
                msmq(0, sample("bin-bytes.bin").bodyBytes()),
                sample("bin-person.bin"),
                written(XML, SamplesTest.ORDER),
                written(ACTIVE_X, "text"),
                binary(new byte[0]));
        assertThat(messages)
                .allSatisfy(message -> assertThat(message.body(byte[].class)).isEqualTo(message.bodyBytes()));
    }

    @Test
    void jsonWithNoContentTypeIsStillJson() {
        assertThat(xml("{\"lastname\": \"Duck\"}").body(Person.class).lastname())
                .isEqualTo("Duck");
    }

    @Test
    void aBodyTypeBesideAnotherContentTypeIsTheSendersOwn() {
        assertThat(Message.builder()
                        .body("ab")
                        .contentType("text/csv")
                        .bodyType(8)
                        .build()
                        .body(String.class))
                .isEqualTo("ab");
    }

    @Test
    void xmlThatWasSentAsAStringIsReadAsAnObject() {
        String text = "<Person><Lastname>Duck</Lastname></Person>";
        for (Message message : List.of(
                msmq(8, text.getBytes(UTF_16LE)),
                written(ACTIVE_X, text),
                Message.builder().body(text).build())) {
            assertThat(message.body(Person.class).lastname()).isEqualTo("Duck");
            assertThat(message.body(String.class)).isEqualTo(text);
        }
    }

    @Test
    void choosingDoesNotUseUpAStream() {
        assertThat(Message.builder()
                        .body(new ByteArrayInputStream(new byte[] {'a'}))
                        .build()
                        .body(String.class))
                .isEqualTo("a");
    }
}
