package io.lanner.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.lanner.console.Tab.press;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.QueueOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users' text stays text, and other sites' pages get nowhere. */
class HostilePagesTest extends AtTheFirm {
    private static final String MARKUP = "<img src=x onerror=alert(1)><u id=planted>";
    private static final String FORMULA = "=HYPERLINK(\"http://x\",1)";

    private void assertShownAsText(String text) {
        assertThat(tab.page.locator("body")).containsText(text);
        assertThat(tab.page.locator("#planted, main img, dialog img, dialog script"))
                .hasCount(0);
    }

    @Test
    void markupScriptsAndFormulasInNamesLabelsBodiesAndReasonsStayText() throws Exception {
        String name = "<u id=planted>&amp#%41'?=1";
        MessageQueue queue =
                owner.createQueue("./private$/" + name, QueueOptions.defaults().withLabel(MARKUP));
        String body = "<html><script>alert(1)</script>" + MARKUP + "</html>\r\n" + FORMULA + "\r\n";
        Message hostile = Message.builder()
                .body(body)
                .contentType("text/html")
                .label(MARKUP + "\u202Eexe.txt")
                .correlationId(FORMULA)
                .header(MARKUP, MARKUP)
                .build();
        Stream.of(hostile, hostile).forEach(queue::send);
        owner.inTransaction(tx -> queue.reject(queue.receive(tx), MARKUP, tx));

        tab.visit("queues");
        assertShownAsText(MARKUP);
        Tab.follow(tab.main(), name);
        assertShownAsText(MARKUP + "\\u202eexe.txt");
        tab.search("Anywhere", FORMULA);
        assertThat(tab.main()).containsText("Found 1.");
        press(tab.row("exe.txt"), "<img");
        for (String view : List.of("XML", "Text")) {
            press(tab.dialog(), view);
            assertShownAsText("<script>alert(1)</script>");
        }
        Download download = tab.page.waitForDownload(() -> press(tab.dialog(), "Download"));
        assertThat(download.suggestedFilename()).matches("[0-9a-f_-]+\\.txt");
        assertThat(Files.readString(download.path())).isEqualTo(body);
        press(tab.dialog(), "Edit a copy");
        tab.complete("Send");
        tab.visit("dead-letters");
        assertShownAsText(MARKUP);
        assertShownAsText(name);

        assertThat(queue.browse()
                        .map(message ->
                                List.of(message.bodyText(), message.label(), message.headers(), message.contentType())))
                .hasSize(2)
                .containsOnly(List.of(body, hostile.label(), hostile.headers(), "text/html"));
    }

    @Test
    void aPageOfAnotherOriginCanNeitherActNorReadNorFrameTheConsole() throws Exception {
        HttpServer elsewhere = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        elsewhere.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange.close();
        });
        elsewhere.start();
        try (Page other = tab.page.context().newPage()) {
            other.navigate("http://127.0.0.1:" + elsewhere.getAddress().getPort() + "/");

            Object outcome = other.evaluate(
                    """
                    async ([console, token]) => {
                      const purge = console + 'api/queue/purge?queue=orders';
                      const settle = (promise) => promise.then(() => 'read', () => 'blocked');
                      await fetch(purge, { method: 'POST', mode: 'no-cors', credentials: 'include' }).catch(() => {});
                      const frame = Object.assign(document.createElement('iframe'), { src: console });
                      await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
                      return [
                        await settle(fetch(console + 'api/status', { credentials: 'include' })),
                        await settle(fetch(purge, { method: 'POST', headers: { Authorization: 'Bearer ' + token } })),
                        localStorage.length + document.cookie,
                      ].join();
                    }""",
                    List.of(firm.office.url(), tab.page.evaluate("JSON.parse(localStorage['lanner.session']).token")));

            assertThat(outcome).isEqualTo("blocked,blocked,0");
            assertThat(other.frames().get(1).url()).doesNotStartWith(firm.office.url());
            assertThat(owner.queue("orders").info().count()).isEqualTo(139);
            assertThat(other.navigate(firm.office.link().replace("127.0.0.1", Chromium.FOREIGN_HOST))
                            .status())
                    .isEqualTo(421);
        } finally {
            elsewhere.stop(0);
        }
    }
}
