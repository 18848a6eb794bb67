package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three members over real TLS. The hub is their controller. */
class DirectoryCommandsTest {
    @TempDir
    Path root;

    private final Map<String, Host> hosts = new HashMap<>();

    @BeforeEach
    void join() {
        Stream.of("hub", "shop", "depot").forEach(this::serve);
        Stream.of("shop", "depot")
                .forEach(name ->
                        on(name, "join " + on("hub", "invite").ok().strip()).ok());
        on("depot", "queue create ./orders --transactional --label Orders").ok();
        eventually(() -> assertThat(on("shop", "directory find").ok()).contains("depot/orders"));
    }

    @AfterEach
    void stop() {
        hosts.values().forEach(Host::close);
    }

    private void serve(String name) {
        hosts.put(
                name, Host.start(root.resolve(name), EmbeddedOptions.defaults().withName(name)));
    }

    private Run on(String machine, String line, String... more) {
        return new Run(
                root.resolve(machine),
                Stream.concat(Stream.of(line.split(" ")), Stream.of(more)).toArray(String[]::new));
    }

    private String next(String machine, String queue) {
        return on(machine, "receive " + queue + " --timeout 30s").ok().strip();
    }

    @Test
    void aQueueThatIsCreatedWithNoneRunningIsPublishedLaterAndMovesWithItsMessages() {
        hosts.remove("shop").close();
        on("shop", "queue create ./returns --label Returns").ok();
        serve("shop");
        eventually(() -> on("depot", "send Label:Returns first").ok());
        on("shop", "peek ./returns --timeout 30s").ok();

        assertThat(on("hub", "queue move shop/returns hub").ok()).isEqualTo("moved shop/returns to hub\n");
        on("depot", "send shop/returns second").ok();

        assertThat(List.of(next("hub", "./returns"), next("hub", "./returns"))).containsExactly("first", "second");
    }

    @Test
    void listsThatLoopReachEachQueueOnce() {
        on("shop", "queue create prices").ok();
        for (String line : List.of(
                "create all",
                "create shops",
                "add all depot/orders",
                "add all List:shops",
                "add shops List:all",
                "add shops shop/private$/prices",
                "add shops Label:Orders")) {
            eventually(() -> on("hub", "directory list " + line).ok());
        }

        on("hub", "send list:ALL one").ok();
        on("hub", "send List:shops two").ok();

        assertThat(List.of(
                        next("depot", "./orders"),
                        next("depot", "./orders"),
                        next("shop", "prices"),
                        next("shop", "prices")))
                .containsExactly("one", "two", "one", "two");
    }

    @Test
    void anotherMachineIsManagedUnderItsOwnRights() {
        on("hub", "queue create shop/private$/made").ok();
        assertThat(on("hub", "status --on shop --json").ok()).contains("\"name\":\"shop\"");
        on("depot", "queue delete shop/private$/made --force").fails(1, "depot/owner");
        on("depot", "user add thief --admin --password-stdin --on shop")
                .input("secret\n")
                .fails(1, "depot/owner");
        on("depot", "directory site add Rome").fails(1, "enterprise:administrators");

        on("hub", "group add administrators depot/owner --on shop").ok();
        on("hub", "group add enterprise:administrators depot/owner").ok();

        on("depot", "queue delete shop/private$/made --force").ok();
        on("depot", "directory site add Rome").ok();
        assertThat(on("shop", "queue list").ok()).doesNotContain("made");
        on("depot", "status --on hub --json").ok();
        hosts.remove("shop").close();
        on("depot", "queue list --on shop").fails(1, "shop cannot be reached");
    }

    @Test
    void anEnterpriseUserSignsInAnywhereUntilItIsRemoved() {
        on("hub", "user add enterprise:alice --password-stdin")
                .input("secret\n")
                .ok();
        on("hub", "group create enterprise:buyers").ok();
        on("hub", "group add enterprise:buyers enterprise:alice").ok();
        eventually(() ->
                on("depot", "queue grant ./orders group:enterprise:buyers send").ok());
        eventually(() -> assertThat(on("shop", "user list").ok()).contains("enterprise:alice"));
        Function<String, Run> asAlice = line -> on(
                        "shop",
                        line + " --url lanner://localhost:"
                                + hosts.get("shop").address().orElseThrow().getPort())
                .variable("LANNER_USER", "enterprise:alice")
                .variable("LANNER_PASSWORD", "secret");

        asAlice.apply("send Label:Orders hers").ok();
        assertThat(on("depot", "receive ./orders --timeout 30s --json").ok()).contains("hers", "enterprise:alice");
        asAlice.apply("queue purge depot/orders --force").fails(1, "enterprise:alice");

        on("hub", "user remove enterprise:alice").ok();
        eventually(() -> assertThat(on("shop", "user list").ok()).doesNotContain("alice"));
        asAlice.apply("directory find").fails(1, "credential is wrong");
    }

    @Test
    void aBackupReplacesALostController() throws IOException {
        Path file = root.resolve("directory backup");
        on("hub", "directory site add Rome").ok();
        on("hub", "directory backup", file.toString()).ok();
        hosts.remove("hub").close();
        serve("spare");
        byte[] whole = Files.readAllBytes(file);
        for (byte[] bad : List.of(new byte[0], "text\r\n".getBytes(UTF_8), Arrays.copyOf(whole, whole.length - 1))) {
            on(
                            "spare",
                            "directory restore --force",
                            Files.write(root.resolve("bad"), bad).toString())
                    .fails(1, "backup");
        }

        on("spare", "directory restore --force", file.toString()).ok();
        on("spare", "machine remove hub").ok();

        eventually(() -> assertThat(on("shop", "directory status").ok()).containsPattern("controllers +spare\n"));
        assertThat(on("shop", "directory site list").ok()).contains("Rome");
        on("spare", "send Label:Orders again").ok();
        assertThat(next("depot", "./orders")).isEqualTo("again");
    }

    @Test
    void mistakesFailWithTheirCauseAndMessagesGoOn() {
        serve("other");
        on("other", "join --name SHOP " + on("hub", "invite").ok().strip()).fails(1, "shop");
        on("hub", "directory site add Rome").ok();
        on("hub", "directory site link Rome Atlantis").fails(1, "Atlantis", "site");
        on("hub", "directory controller add shop").fails(1, "lanner serve");
        on("shop", "queue create ./twin --label Orders").ok();
        on("shop", "send Label:Orders lost").fails(1, "depot/orders", "shop/twin");
        on("shop", "send Label:Nobody lost").fails(1, "Nobody");

        on("shop", "send depot/orders kept").ok();
        assertThat(next("depot", "./orders")).isEqualTo("kept");
    }
}
