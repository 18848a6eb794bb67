package io.lanner.jta;

import io.lanner.QueueManager;
import io.lanner.jdbc.Inbox;
import java.io.IOException;
import java.nio.file.Path;

/** A consumer that commits its database, and then holds on to the message. */
final class InboxProgram {
    private InboxProgram() {}

    public static void main(String[] arguments) throws IOException {
        Inbox inbox = new Inbox(new Database(arguments[1]).source(), "billing");
        QueueManager manager = QueueManager.connect(Path.of(arguments[0]));
        manager.queue("orders").listen((message, transaction) -> {
            inbox.once(message, connection -> Database.insert(connection, message.bodyText()));
            manager.queue("picks").send(message.bodyText(), transaction);
            System.out.println("committed");
            Thread.currentThread().join();
        });
        Child.input().readLine();
        Runtime.getRuntime().halt(0);
    }
}
