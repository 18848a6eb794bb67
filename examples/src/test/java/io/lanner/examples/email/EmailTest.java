package io.lanner.examples.email;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.examples.Waiting;
import java.io.ByteArrayOutputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One enterprise serves all the tests: alice on east, bob on west, and a carol on each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
class EmailTest {
    private Path directory;
    private QueueManager east;
    private QueueManager west;

    @BeforeAll
    void joinTwoMachines(@TempDir Path scratch) throws Exception {
        directory = scratch;
        east = switchOn("east");
        west = switchOn("west");
        west.machines().join(east.machines().invite());
        east.createQueue("./orders", QueueOptions.defaults().withLabel("bob"));
        type("alice", "east", "");
        type("carol", "east", "");
        type("bob", "west", "");
        type("Carol", "west", "");
        for (QueueManager manager : List.of(east, west)) {
            AddressBook book = new AddressBook(manager.directory());
            Waiting.until("all are listed", () -> book.everyone().size() == 4);
        }
    }

    @BeforeEach
    void emptyTheMailboxes() {
        List.of(east.queue("./alice"), east.queue("./carol"), west.queue("./bob"), west.queue("./carol"))
                .forEach(MessageQueue::purge);
    }

    @AfterAll
    void switchOff() {
        west.close();
        east.close();
    }

    @Test
    void mailWrittenWhileAMachineIsOffArrivesAndStaysUntilDeleted() throws Exception {
        west.close();
        String written = type("alice", "east", "who\r\nwrite BOB, bob alice\r\nLunch\r\nNoon?\r\n\r\nCafé\r\n.\r\n");
        west = switchOn("west");
        assertThat(written)
                .contains("bob@west", "Sent to bob@west, alice@east.")
                .doesNotContain("orders");
        awaitMail(west, "bob");

        assertThat(type("bob", "west", "read 1\nreply 1\nYes.\n.\nquit\ndelete 1\n")
                        .lines())
                .containsSubsequence("Subject: Lunch", "| Noon?", "| ", "| Café");
        assertThat(type("BOB", "west", "delete 1\ndelete 1\ninbox\n"))
                .containsSubsequence("alice@east: Lunch", "Deleted 1.", "There is no message 1.", "No mail.");

        Waiting.until("the reply is there", () -> east.queue("./alice").browse().count() == 2);
        assertThat(type("alice", "east", "delete 1\nread 2\n"))
                .containsSubsequence("Deleted 1.", "From:    bob@west", "Subject: Re: Lunch", "| Yes.");
    }

    @Test
    void anUnknownOrSharedNameSendsToNobodyAndKeepsTheDraft() throws Exception {
        String script = "write alice dave\nPlans\nKept\n.\nwrite bob\nsend alice carol\nsend Carol@West\nsend\ninbox\n";

        assertThat(type("alice", "east", script))
                .containsSubsequence(
                        "Not sent. Nobody is called dave.",
                        "You have a draft already.",
                        "2 people are called carol. Say which: carol@east or carol@west.",
                        "Sent to carol@west.",
                        "There is no draft.",
                        "No mail.");
        assertThat(awaitMail(west, "carol").bodyText()).isEqualTo("Kept\n");
    }

    @Test
    void newMailIsAnnouncedAtAnIdlePrompt() throws Exception {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PipedWriter keyboard = new PipedWriter();
        Terminal terminal = new Terminal(new PipedReader(keyboard), new PrintStream(screen, true, UTF_8));
        FutureTask<Integer> bob = new FutureTask<>(() -> Email.run(arguments("bob", "west"), terminal));
        new Thread(bob).start();
        try (keyboard) {
            Waiting.until("bob has a prompt", () -> screen.toString(UTF_8).contains("bob@west> "));
            type("alice", "east", "write\nbob\nPing\n.\n");
            Waiting.until("bob is told", () -> screen.toString(UTF_8).contains("New: alice@east: Ping"));
        }
        assertThat(bob.get()).isZero();
    }

    @Test
    void escapeSequencesAndStrayMessagesDoNoHarm() throws Exception {
        MessageQueue queue = east.queue("./alice");
        queue.send("no headers");
        queue.send(Message.builder()
                .header("mail-from", "bob")
                .body(new byte[] {(byte) 0xff})
                .build());
        queue.send(new byte[2 << 20]);
        String longLine = "x".repeat(5000);
        queue.send(Mail.encode(
                "carol", "\u009b2J", new Draft(List.of(), "\033[2J\nHi", "\033]0;title\007\tend\n" + longLine)));

        assertThat(type("alice", "east", "read 1\nreply 2\ndelete 3\nread 4\nread x\nread 99999999999999999999\n"))
                .containsSubsequence(
                        "(not mail: 10 bytes from east)",
                        "carol@east: ?[2J?Hi",
                        "Message 1 is not mail.",
                        "Message 2 is not mail.",
                        "Deleted 3.",
                        "| ?]0;title?\tend",
                        longLine,
                        "Give one number",
                        "There is no message 9")
                .doesNotContain("\033", "\007", "\u009b");
    }

    @Test
    void nothingIsSentThatIsTooLongCancelledOrUnfinished() throws Exception {
        String tooLong = "write alice\n" + "s".repeat(Draft.SUBJECT_CHARS + 1) + "\nBig\n"
                + "é".repeat(Draft.BODY_BYTES / 2) + "\nquit\n.\ndiscard\n";

        assertThat(type("alice", "east", tooLong + "write alice\nOops\n.cancel\nwrite alice\nHalf\nSo far"))
                .containsSubsequence(
                        "at most 200", "over 64 KiB", "Discarded.", "Discarded.", "unsent: Half", "So far");
        assertThat(east.queue("./alice").browse()).isEmpty();
    }

    @Test
    void theTrialNeedsNoSetUp() throws Exception {
        assertThat(run(List.of(), "write alice\nNote\n.\noff\nswitch\nwho\nswitch\n", 0))
                .containsSubsequence("west is off", "You are bob@west", "You are alice@east", "alice@east: Note");
    }

    @Test
    void aLoginThatCannotWorkSaysWhy() throws Exception {
        assertThat(run(arguments("private$/x", "east"), "", 2)).contains("A name has");
        assertThat(run(arguments("orders", "east"), "", 1)).startsWith("email: ");
        assertThat(run(arguments("alice", "nowhere"), "", 1)).startsWith("email: ");
    }

    private QueueManager switchOn(String machine) {
        return Embedded.open(
                directory.resolve(machine), EmbeddedOptions.defaults().withName(machine));
    }

    private static Message awaitMail(QueueManager manager, String name) {
        return manager.queue("./" + name).peek(Duration.ofSeconds(30)).orElseThrow();
    }

    private List<String> arguments(String login, String machine) {
        return List.of(login, directory.resolve(machine).toString());
    }

    private String type(String login, String machine, String input) throws Exception {
        return run(arguments(login, machine), input, 0);
    }

    private static String run(List<String> arguments, String input, int expectedStatus) throws Exception {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        int status = Email.run(arguments, new Terminal(new StringReader(input), new PrintStream(screen, true, UTF_8)));
        assertThat(status).as(screen.toString(UTF_8)).isEqualTo(expectedStatus);
        return screen.toString(UTF_8);
    }
}
