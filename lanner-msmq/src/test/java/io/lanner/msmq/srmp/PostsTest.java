package io.lanner.msmq.srmp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.QueueOptions;
import io.lanner.msmq.Samples;
import io.lanner.msmq.TestMachine;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples as requests to Lanner, and what it posts to a stand-in for Windows. */
class PostsTest {
    private static final Pattern LENGTH = Pattern.compile("(?i)Content-Length: (\\d+)");

    @TempDir
    Path temporary;

    private ServerSocket windows;
    private TestMachine lanner;

    @BeforeEach
    void start() throws IOException {
        windows = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        windows.setSoTimeout(20_000);
        lanner = new TestMachine(temporary, "machine1=127.0.0.1");
    }

    @AfterEach
    void stop() throws IOException {
        lanner.close();
        windows.close();
    }

    private String urlOnWindows(String queue) {
        return "http://machine1:" + windows.getLocalPort() + "/MSMQ/private$/" + queue;
    }

    /** With its envelope edited, and the lengths put right. */
    private static String edited(String sample, String... pairs) {
        String request = Samples.text("srmp-" + sample + ".http");
        String changed = request;
        for (int i = 0; i < pairs.length; i += 2) {
            assertThat(changed).contains(pairs[i]);
            changed = changed.replace(pairs[i], pairs[i + 1]);
        }
        int more = changed.length() - request.length();
        int[] seen = {0};
        return LENGTH.matcher(changed)
                .replaceAll(
                        found -> "Content-Length: " + (Integer.parseInt(found.group(1)) + (seen[0]++ < 2 ? more : 0)));
    }

    private static String readOne(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            assertThat(next).as("the byte after " + head).isNotNegative();
            head.append((char) next);
        }
        Matcher length = LENGTH.matcher(head);
        return head + (length.find() ? new String(in.readNBytes(Integer.parseInt(length.group(1))), ISO_8859_1) : "");
    }

    private String post(String request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), lanner.srmpPort)) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return readOne(socket.getInputStream());
        }
    }

    private String takePost(String answer) throws IOException {
        try (Socket socket = windows.accept()) {
            String request = readOne(socket.getInputStream());
            socket.getOutputStream()
                    .write(answer.replaceFirst("\r\n", "\r\nConnection: close\r\n")
                            .getBytes(ISO_8859_1));
            return request;
        }
    }

    private String takePost() throws IOException {
        return takePost(Samples.text("srmp-response-200.http"));
    }

    @Test
    void onlyAMessageWithAnIdOfItsOwnCanBeARepeat() throws IOException {
        MessageQueue queue = lanner.open("simpleq", QueueOptions.defaults());

        for (String sample : List.of("minimal", "minimal", "with-msmq-element", "with-msmq-element")) {
            assertThat(post(Samples.text("srmp-" + sample + ".http"))).startsWith("HTTP/1.1 200");
        }

        assertThat(queue.browse().map(message -> message.bodyText().substring(0, 5)))
                .containsExactly("First", "First", "<?xml");
    }

    @Test
    void aStreamGetsItsReceiptsWhereItsFirstMessageAskedEvenAfterARestart() throws IOException {
        String[] unexpired = {"20070620T1", "20370620T1"};
        String receipts = urlOnWindows("receipts?SenderStream=XRntV");
        lanner.open("tsimpleq", QueueOptions.transactional());

        assertThat(post(edited(
                        "stream-message-1",
                        "http://machine1/MSMQ/private$/receipts?SenderStream=XRntV",
                        receipts,
                        unexpired[0],
                        unexpired[1])))
                .startsWith("HTTP/1.1 200");
        assertThat(takePost())
                .startsWith("POST /MSMQ/private$/receipts?SenderStream=XRntV ")
                .contains(
                        "SOAPAction: \"MSMQMessage\"",
                        "<to>" + receipts + "</to>",
                        "\\4839986701558349830</streamId><lastOrdinal>1<");
        lanner.close();
        lanner = new TestMachine(temporary, "machine1=127.0.0.1");
        for (int attempt = 0; attempt < 2; attempt++) {
            post(edited("stream-message-2", unexpired));
            assertThat(takePost()).contains("<to>" + receipts + "</to>", "<lastOrdinal>2<");
        }

        assertThat(lanner.manager.queue("tsimpleq").browse().map(Message::bodyText))
                .containsExactly("First Message", "Message 0");
    }

    @Test
    void receiptsTellOfTheArrivalAndOfTheReceive() throws IOException {
        MessageQueue queue = lanner.open("simpleq", QueueOptions.defaults());

        post(edited("receipts-requested", "http://machine1/MSMQ/private$/receipts", urlOnWindows("receipts")));

        assertThat(takePost())
                .contains(
                        "<deliveryReceipt>",
                        "<Class>2<",
                        "<via>http://machine2:" + lanner.srmpPort + "/msmq/private$/simpleq<");
        assertThat(queue.receive().responseQueue()).contains("FormatName:DIRECT=http://machine1/msmq/private$/Q1");
        assertThat(takePost()).contains("<decision>positive<", "<Class>16384<");
    }

    @Test
    void aMessageWaitsAfterAServersErrorAndIsADeadLetterAfterARefusal() throws IOException {
        lanner.manager.createQueue("100% é");
        MessageQueue queue = lanner.manager.queue("DIRECT=" + urlOnWindows("prices"));
        queue.send(queue.builder("a").label(" <b>&\r ").responseQueue("100% é").build());

        assertThat(takePost("HTTP/1.1 500 Full\r\nContent-Length: 0\r\n\r\n"))
                .contains("MSMQ: &#60;b&#62;&#38;&#13; <", "/msmq/private$/100%25%20%C3%A9<");
        takePost("HTTP/1.1 400 No\r\nContent-Length: 8\r\n\r\nno queue");

        assertThat(lanner.manager
                        .deadLetters()
                        .plain()
                        .receive(Duration.ofSeconds(20))
                        .orElseThrow()
                        .reason())
                .contains("its MSMQ machine has answered 400: no queue");
    }

    @Test
    void aBadRequestIsToldWhyAndLeavesNothing() throws IOException {
        lanner.open("simpleq", QueueOptions.defaults());
        String good = Samples.text("srmp-minimal.http");
        Map<String, String> causes = Map.of(
                edited("minimal", "<se:Envelope ", "<!DOCTYPE a [<!ENTITY e \"x\">]><se:Envelope "), "has a DTD",
                edited("minimal", "<se:Body>", "<a>".repeat(20)), "nested too deeply",
                edited("minimal", "20070609T164419", "tomorrow"), "is not a time",
                edited("minimal", "</properties>", ""), "is not XML",
                edited("minimal", "mqsender label", "x".repeat(250)), "label is too long",
                good.replace("Length: 13", "Length: 12"), "does not end where its length says",
                good.replace("Length: 514", "Length: 999"), "out of range",
                good.replace("Length: 801", "Length: 99000000"), "over the limit",
                good.replace("Host:", "Origin: http://evil.example\r\nHost:"), "only MSMQ's");

        for (Map.Entry<String, String> bad : causes.entrySet()) {
            assertThat(post(bad.getKey())).startsWith("HTTP/1.1 400").contains(bad.getValue());
        }

        assertThat(lanner.manager.status().messages()).isZero();
        assertThat(post(good)).startsWith("HTTP/1.1 200");
    }

    @Test
    void aFullQueueMakesItsSenderWait() throws IOException {
        MessageQueue queue = lanner.open("simpleq", QueueOptions.defaults().withQuota(100));
        String request = Samples.text("srmp-with-msmq-element.http");

        assertThat(post(request)).startsWith("HTTP/1.1 500").contains("quota");
        queue.update(QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA));
        assertThat(post(request)).startsWith("HTTP/1.1 200");

        assertThat(lanner.manager.status().messages()).isEqualTo(1);
    }
}
