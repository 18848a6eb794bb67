package io.lanner.examples.email;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.examples.Waiting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A first try with no set-up: two machines in this JVM, and a user who walks from one to the other. */
final class Trial implements AutoCloseable {
    private record Seat(String login, String machine) {}

    private static final Seat ALICE = new Seat("alice", "east");
    private static final Seat BOB = new Seat("bob", "west");

    private final Path directory;
    private final Terminal terminal;
    private final Map<Seat, QueueManager> running = new HashMap<>();
    private Seat seat = ALICE;

    Trial(Path directory, Terminal terminal) {
        this.directory = directory;
        this.terminal = terminal;
    }

    void run() throws Exception {
        install();
        terminal.say("A trial on two machines: alice is on east, and bob on west. Nothing is kept when you quit.");
        terminal.say("Try write bob, and then switch to be bob. Type off first to write while west is off.");
        Seat left;
        do {
            left = seat;
            sitDown(seat, seat.equals(ALICE) ? BOB : ALICE);
        } while (!seat.equals(left));
    }

    private void install() throws Exception {
        QueueManager east = switchOn(ALICE);
        QueueManager west = switchOn(BOB);
        west.machines().join(east.machines().invite());
        Mailbox.open(east, ALICE.login());
        Mailbox.open(west, BOB.login());
        for (QueueManager manager : running.values()) {
            AddressBook book = new AddressBook(manager.directory());
            Waiting.until("both are in the directory", () -> book.everyone().size() == 2);
        }
    }

    private void sitDown(Seat here, Seat other) {
        Shell shell = new Shell(switchOn(here), here.login(), terminal);
        shell.add("off", "", "(trial) turn " + other.machine() + " off", none -> switchOff(other));
        shell.add("switch", "", "(trial) be " + other.login() + ", and turn " + other.machine() + " on", none -> {
            seat = other;
            shell.stop();
        });
        shell.run();
    }

    private QueueManager switchOn(Seat which) {
        EmbeddedOptions options = EmbeddedOptions.defaults().withName(which.machine());
        return running.computeIfAbsent(which, off -> Embedded.open(directory.resolve(which.machine()), options));
    }

    private void switchOff(Seat which) {
        QueueManager manager = running.remove(which);
        if (manager != null) {
            manager.close();
        }
        terminal.say(which.machine() + " is off. Mail for " + which.login() + " waits on this machine's disk.");
    }

    @Override
    public void close() {
        running.values().forEach(QueueManager::close);
    }
}
