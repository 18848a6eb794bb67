package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.state.Change;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the {@link Entry entries} that clients store, and tells those that wait when they change. */
final class Registry {
    private static final int PER_PAGE = 64;
    private static final int PER_TRANSACTION = 16;
    private static final int PER_USER = 1024;
    private static final Set<String> AUDITED = Set.of("trigger", "connector");

    /** Only the process that runs the connectors is given these. */
    private static final String SECRET = "connector-secret/";

    private static final int NAME_CHARS = 1024;

    private record Watch(long number, Request.AwaitEntries request) {}

    private final Context context;
    private final Outboxes outboxes;
    private final NavigableMap<String, Entry> entries;
    private final Map<Connection, Watch> watches = new LinkedHashMap<>();
    private boolean changed;

    Registry(Local local) {
        this.context = local.context();
        this.outboxes = local.outboxes();
        this.entries = context.state().entries();
    }

    static void checkSize(Operation.Put put, int earlier) {
        Limits.checkLength(put.entry().name(), NAME_CHARS, "the name", ErrorCode.INVALID_PARAMETER);
        if (put.entry().value().length() > Caps.ENTRY_BYTES) {
            throw Caps.reached(
                    Caps.ENTRY_BYTES, "bytes in a trigger or a connector", "use fewer or shorter rules or settings");
        }
        if (earlier >= PER_TRANSACTION) {
            throw Caps.reached(PER_TRANSACTION, "entries in a transaction", "commit in smaller steps");
        }
    }

    void check(Caller caller, List<Operation.Put> puts) {
        for (Operation.Put put : puts) {
            Entry old = entries.get(put.entry().name());
            if (put.expected() != Entry.ANY && put.expected() != (old == null ? Entry.ABSENT : old.version())) {
                throw new MessageQueueException(
                        ErrorCode.POSITION_MISMATCH,
                        put.entry().name() + " has been made, changed or removed by somebody else");
            }
            boolean adds = old == null && put.entry().value().length() > 0;
            if (adds && entries.size() >= Caps.ENTRIES) {
                throw Caps.reached(Caps.ENTRIES, "triggers, connectors and watchers' places", "remove some");
            }
            if (adds
                    && !caller.isAdministrator()
                    && under(Entry.prefixOf(caller.name())).count() >= PER_USER) {
                throw Caps.reached(PER_USER, "watchers' places of one user", "remove some");
            }
        }
    }

    void apply(Connection connection, List<Operation.Put> puts) {
        for (Operation.Put put : puts) {
            String name = put.entry().name();
            String[] parts = name.split("/", 2);
            if (parts.length == 2
                    && AUDITED.contains(parts[0])
                    && put.expected() != put.entry().version()) {
                String deed =
                        (put.entry().value().length() == 0 ? "remove" : "set") + " the " + parts[0] + " " + parts[1];
                context.office().audit(AuditEvent.Kind.ADMINISTRATION, connection.caller, connection.origin, deed);
            }
            context.journal().apply(new Change.EntryPut(put.entry()));
            changed |= watches.values().stream()
                    .anyMatch(watch -> name.startsWith(watch.request().prefix()));
        }
    }

    Reply list(Connection connection, Request.ListEntries request) {
        boolean inside = connection.origin.equals(Origin.EMBEDDED);
        return new Reply.Entries(under(request.prefix())
                .filter(entry -> inside || !entry.name().startsWith(SECRET))
                .filter(entry -> entry.name().compareTo(request.after()) > 0)
                .limit(PER_PAGE)
                .toList());
    }

    void watch(Connection connection, long number, Request.AwaitEntries request) {
        Watch earlier = watches.put(connection, new Watch(number, request));
        if (earlier != null) {
            outboxes.reply(connection, earlier.number(), Reply.DONE, Outboxes.NOW);
        }
        changed = true;
    }

    void forget(Connection connection) {
        watches.remove(connection);
    }

    /** Apart from the commit, whose log entry a reply would cut in two. */
    void step() {
        if (changed) {
            changed = false;
            for (Connection connection : List.copyOf(watches.keySet())) {
                Watch watch = Objects.requireNonNull(watches.get(connection));
                if (under(watch.request().prefix()).mapToLong(Entry::version).sum()
                        != watch.request().sum()) {
                    watches.remove(connection);
                    outboxes.reply(
                            connection,
                            watch.number(),
                            Reply.DONE,
                            context.journal().commit());
                }
            }
        }
    }

    private Stream<Entry> under(String prefix) {
        return entries.tailMap(prefix).values().stream()
                .takeWhile(entry -> entry.name().startsWith(prefix));
    }
}
