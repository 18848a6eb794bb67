package io.lanner.gateway.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Definitions;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Entry;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The connectors that a queue manager stores. Whoever can change them can run code as the server's user. */
public final class Connectors {
    private static final String SECRET = "secret";

    /** With the version and the problem of {@link Definitions.Stored}. */
    public record Stored(Connector connector, long version, String problem) {}

    /**
     * What is not stated stays as it is.
     *
     * @param options one with no value is taken away
     * @param password an empty one is none
     */
    public record Change(Map<Option, List<String>> options, Optional<String> password, Optional<Boolean> enabled) {}

    private final QueueManager manager;
    private final Definitions definitions;

    public Connectors(QueueManager manager) {
        this.manager = manager;
        this.definitions = new Definitions(manager, "connector");
    }

    public Definitions definitions() {
        return definitions;
    }

    /** Sorted by name. */
    public List<Stored> list() {
        return definitions.list().stream()
                .map(each -> new Stored(Connector.decode(each.value()), each.version(), each.problem()))
                .toList();
    }

    /** With an empty password for none. */
    public void add(String name, Kind kind, String queue, Map<Option, List<String>> options, String password) {
        Connector connector = new Connector(name, kind, queue, options, !password.isEmpty(), true);
        MessageQueue used = manager.queue(queue);
        if (connector.isOutward()) {
            // What it cannot convert goes to the queue's own ;poison.
            Connector.require(
                    Address.parse(used.info().path()) instanceof Address.Named named
                            && named.subqueue() == null
                            && !named.journal(),
                    "a connector takes from an ordinary queue, and not from a subqueue, a journal or dead letters");
        } else {
            used.checkDestination();
        }
        definitions.add(name, connector.encode(), List.of(secret(name, password)));
    }

    /** It starts afresh, also if nothing differs. */
    public void change(String name, Change change) {
        Definitions.Stored stored = definitions.existing(name);
        Connector old = Connector.decode(stored.value());
        Map<Option, List<String>> options = new EnumMap<>(Option.class);
        options.putAll(old.options());
        options.putAll(change.options());
        Connector next = new Connector(
                old.name(),
                old.kind(),
                old.queue(),
                options,
                change.password().map(given -> !given.isEmpty()).orElse(old.hasPassword()),
                change.enabled().orElse(old.enabled()));
        Connector.require(next.isOutward() == old.isOutward(), "a connector keeps its direction; add another");
        // Otherwise whoever may not see the password could have it sent to a server of their own.
        Connector.require(
                !old.hasPassword()
                        || change.password().isPresent()
                        || Stream.of(Option.values())
                                .noneMatch(option -> option.steersPassword()
                                        && !old.all(option).equals(next.all(option))),
                "that changes where its password goes, so give the password again");
        definitions.replace(
                name,
                stored.version(),
                next.encode(),
                change.password().map(given -> secret(name, given)).stream().toList());
    }

    /** A bridge's count of its transactions stays, so that one of the same name settles what it has left in doubt. */
    public void remove(String name) {
        definitions.replace(name, definitions.existing(name).version(), Bytes.EMPTY, List.of(secret(name, "")));
    }

    /** Empty if it has none, and for any client outside the queue manager's process. */
    public String passwordOf(Connector connector) {
        return definitions
                .noteOn(SECRET, connector.name())
                .map(entry -> Decoder.text(entry.value()))
                .orElse("");
    }

    private Entry secret(String name, String password) {
        return definitions.note(SECRET, name, Bytes.of(password.getBytes(UTF_8)));
    }
}
