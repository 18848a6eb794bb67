package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two machines, connected and steered from the command line. */
class MachinesTest {
    private static final String PICKS = "warehouse/private$/picks";

    @TempDir
    Path root;

    private final List<Host> hosts = new ArrayList<>();
    private Path warehouse;
    private Path shop;

    @BeforeEach
    void join() {
        warehouse = serve("warehouse");
        shop = root.resolve("shop");
        new Run(shop, "queue", "create", "replies").ok();
        String token = new Run(warehouse, "invite").ok();
        assertThat(token).hasLineCount(1);
        assertThat(new Run(shop, "join", token, "--name", "shop").ok())
                .isEqualTo("shop is a member of the enterprise of warehouse\n");
        new Run(warehouse, "queue", "create", "picks").ok();
    }

    @AfterEach
    void stop() {
        hosts.forEach(Host::close);
    }

    private Path serve(String name) {
        hosts.add(Host.start(root.resolve(name), EmbeddedOptions.defaults().withName(name)));
        return root.resolve(name);
    }

    @Test
    void withNoneRunningASendSaysThatItIsLeftToForward() {
        Run.Result sent = new Run(shop, "send", PICKS, "a").result();

        assertThat(sent.status()).isZero();
        assertThat(sent.err()).contains("1 message left to forward", "lanner serve");
        assertThat(new Run(shop, "status").ok()).contains("1 stuck queue", PICKS);
        serve("shop");
        assertThat(new Run(warehouse, "receive", "picks", "--timeout", "30s").ok())
                .isEqualTo("a\n");
        assertThat(new Run(warehouse, "queue", "list", "--machine", "shop").ok())
                .contains("shop/private$/replies");
        assertThat(new Run(shop, "machine", "list").ok()).containsPattern("warehouse +connected, controller");
    }

    @Test
    void aPausedQueueCanBeRedirectedAndResumed() {
        Path spare = serve("spare");
        new Run(spare, "join", new Run(warehouse, "invite").ok()).ok();
        new Run(spare, "queue", "create", "picks").ok();
        serve("shop");
        new Run(shop, "send", PICKS, "a").ok();
        await().until(() -> new Run(shop, "outgoing", "list").ok().contains("empty")
                && new Run(shop, "machine", "list").ok().contains("spare"));
        new Run(shop, "outgoing", "pause", "Warehouse").ok();
        new Run(shop, "send", PICKS, "b").ok();

        assertThat(new Run(shop, "outgoing", "list", "--json").ok()).contains("\"state\":\"paused\",\"count\":1");
        assertThat(new Run(shop, "outgoing", "redirect", "warehouse", "spare").ok())
                .isEqualTo("redirected " + PICKS + " to spare/private$/picks, with 0 messages in doubt\n");
        new Run(shop, "outgoing", "resume", PICKS).ok();
        assertThat(new Run(spare, "receive", "picks", "--timeout", "30s").ok()).isEqualTo("b\n");
    }

    @Test
    void aDeadLetterSaysWhy() {
        serve("shop");
        new Run(shop, "send", "warehouse/private$/typo", "a").ok();

        assertThat(new Run(shop, "peek", "./deadletter$", "--timeout", "30s", "--json").ok())
                .contains("\"acknowledgment\":\"BAD_DESTINATION_QUEUE\"", "has no queue ./private$/typo");
        assertThat(new Run(shop, "status", "--json").ok()).contains("\"deadLetters\":1");
    }

    @Test
    void mistakesAreRefusedWithTheirCause() {
        serve("shop");

        new Run(shop, "send", "warehose/private$/picks", "a").fails(1, "warehose is unknown", "machine list");
        new Run(serve("other"), "join", "lanner1_AAAA").fails(1, "mistyped");
        new Run(shop, "invite").fails(1, "run this on warehouse");
        new Run(shop, "outgoing", "pause", "nowhere").fails(1, "no outgoing queue");
        new Run(shop, "machine", "address", "warehouse", "a b").fails(1, "10.0.0.7:18010");
        new Run(warehouse, "identity", "reset").fails(2, "--force");
        new Run(shop, "send", "later/private$/picks", "a", "--before-join").ok();
        new Run(shop, "outgoing", "purge", "later").fails(2, "--force");
        assertThat(new Run(shop, "outgoing", "purge", "later", "--force").ok()).contains("purged 1 message");
    }

    @Test
    void aRemovedMachineComesBackAsANewOne() {
        new Run(warehouse, "machine", "remove", "shop").ok();
        new Run(warehouse, "send", "shop/private$/replies", "a").fails(1, "was removed");

        new Run(shop, "identity", "reset").ok();
        new Run(shop, "join", new Run(warehouse, "invite").ok()).ok();
        new Run(warehouse, "send", "shop/private$/replies", "a").ok();
        assertThat(new Run(serve("shop"), "receive", "replies", "--timeout", "30s").ok())
                .isEqualTo("a\n");
    }
}
