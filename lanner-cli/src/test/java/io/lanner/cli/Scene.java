package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.Triggers;
import io.lanner.client.LocalDialer;
import io.lanner.client.Session;
import io.lanner.core.AccessList;
import io.lanner.core.Limits;
import io.lanner.core.MachineInfo;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import tools.jackson.databind.json.JsonMapper;

/** The things that one operation acts on. Each is made when a <code>{placeholder}</code> first names it. */
final class Scene {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    final LocalServer server;
    final String id;
    final QueueManager owner;

    /** The token of the user who has the right. */
    String entitled = "";

    private final LocalServer shop;
    private final LocalServer spare;
    private final LocalServer depot;
    private final Map<String, String> made = new HashMap<>();

    Scene(int number, LocalServer shop, LocalServer spare, LocalServer depot, boolean onSpare) {
        this.id = "s" + number + "x";
        this.shop = shop;
        this.spare = spare;
        this.depot = depot;
        this.server = onSpare ? spare : shop;
        this.owner = server.owner;
    }

    String fill(String text) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(get(match.group(1))));
    }

    String get(String what) {
        if (!made.containsKey(what)) {
            try {
                made.put(what, make(what, what + "-" + id));
            } catch (Exception e) {
                throw new AssertionError("cannot make " + what, e);
            }
        }
        return made.get(what);
    }

    /** Where the message in <code>{queue}</code> is, as a request names it. */
    Operation.Remove removal(String queue) {
        Reply.Messages found = call(
                server,
                new Request.Read(get(queue), Request.Read.Mode.PEEK, Selector.FRONT, 1, 0, 0),
                Reply.Messages.class);
        return new Operation.Remove(found.queue(), found.deliveries().get(0).lookupId());
    }

    /** A backup's page with no listings, since a whole one would not fit a stranger's frame. */
    Bytes page() {
        return call(
                        server,
                        new DirectoryRequest.Backup(owner.directory().status().version()),
                        DirectoryReply.Page.class)
                .page();
    }

    /** What the depot says of a queue that could move from there to the shop. */
    DirectoryReply.Particulars arrival() {
        return call(depot, new DirectoryRequest.PlanMove(get("stock"), "shop"), DirectoryReply.Particulars.class);
    }

    private static <T extends Reply> T call(LocalServer server, Request request, Class<T> answer) {
        Session session = new Session(new LocalDialer(server.data), Duration.ZERO);
        try {
            return session.call(request, answer);
        } finally {
            session.close();
        }
    }

    /** All that a refused operation might have changed. */
    String state() {
        AccessList list = owner.queue(get("queue")).permissions().list();
        return List.of(
                        owner.queues(),
                        owner.users().list(),
                        owner.groups().list(),
                        owner.tokens().list(),
                        new Connectors(owner)
                                .list().stream().map(Connectors.Stored::version).toList(),
                        owner.machines().list().stream()
                                .map(MachineInfo::gatewayFor)
                                .toList(),
                        owner.triggers().list().stream()
                                .map(Triggers.Stored::version)
                                .toList(),
                        owner.prepared().list(),
                        owner.outgoing().list().stream()
                                .filter(queue -> !queue.path().endsWith(";moving$")) // An earlier move goes on.
                                .map(queue -> List.of(
                                        queue.destination(), queue.count(), queue.state() == OutgoingInfo.State.PAUSED))
                                .toList(),
                        owner.machines().list().stream()
                                .map(machine -> List.of(
                                        machine.id(),
                                        machine.removed(),
                                        machine.addresses(),
                                        machine.certified(),
                                        machine.controller(),
                                        machine.site()))
                                .toList(),
                        owner.directory().sites().list(),
                        owner.directory().lists().list(),
                        depot.owner.queues().stream().map(QueueInfo::path).toList(),
                        list)
                .toString();
    }

    private String make(String what, String name) throws Exception {
        switch (what) {
            case "queue" -> owner.createQueue(name).send("m-" + id);
            case "large" -> {
                owner.queue(get("queue")).purge();
                owner.queue(get("queue")).send(new byte[Limits.INLINE_BODY_BYTES + 1]);
                return get("queue");
            }
            case "journal" -> {
                MessageQueue queue = owner.queue(get("queue"));
                queue.update(QueueOptions.defaults().withJournal(true));
                owner.inTransaction(queue::receive);
                return queue.journal().path();
            }
            case "target" -> owner.createQueue(name).permissions().allow(Trustees.EVERYONE, Rights.SEND);
            case "remote" -> {
                String path = "store/private$/" + name;
                owner.queue(path).send("waits");
                owner.outgoing().pause(path);
                return path;
            }
            case "user" -> owner.users().add(name, Optional.empty(), false);
            case "group" -> {
                owner.groups().create(name);
                owner.groups().add(name, get("user"));
            }
            case "token" -> owner.tokens().create(name, get("user"), Duration.ofHours(1));
            case "granted" -> {
                owner.queue(get("queue")).permissions().allow(get("user"), Rights.SEND);
                return get("user");
            }
            case "certificate" -> {
                return Files.writeString(
                                server.data.resolveSibling(name),
                                Credential.root().certificatePem())
                        .toString();
            }
            case "till" -> owner.machines().setGateway(name, "store");
            case "connector" ->
                new Connectors(owner)
                        .add(
                                name,
                                Kind.JMS,
                                get("target"),
                                Map.of(
                                        Option.DIRECTION,
                                        List.of("in"),
                                        Option.JARS,
                                        List.of("/missing"),
                                        Option.FACTORY,
                                        List.of("F"),
                                        Option.DESTINATION,
                                        List.of("q")),
                                "");
            case "trigger" ->
                owner.triggers()
                        .add(Trigger.of(
                                name,
                                owner.createQueue(name).path(),
                                new Rule(List.of(), new Action.Run(List.of("true")))));
            case "xid" -> {
                return prepare(name);
            }
            case "lease" -> {
                return server.gateways
                        .callWith(
                                "POST",
                                "/api/receive?lease=1h&queue=" + get("queue"),
                                "",
                                "Authorization",
                                "Bearer " + entitled)
                        .headers()
                        .firstValue("Lanner-Lease")
                        .orElseThrow();
            }
            case "job" -> {
                String answer = server.gateways
                        .callWith(
                                "POST",
                                "/api/jobs?action=delete&label=none&queue=" + get("queue"),
                                "",
                                "Authorization",
                                "Bearer " + entitled)
                        .body();
                return JsonMapper.shared().readTree(answer).required("id").asString();
            }
            case "place" -> {
                return Long.toString(removal("queue").lookupId());
            }
            case "export" -> {
                try (OutputStream out = Files.newOutputStream(Path.of(get("file")))) {
                    owner.queue(get("queue")).export(out, bytes -> {});
                }
                return get("file");
            }
            case "invitation" -> {
                spare.owner.machines().resetIdentity(name);
                return shop.owner.machines().invite();
            }
            case "member" -> {
                spare.owner.machines().join(get("invitation"), name);
            }
            case "identity" -> {
                return owner.status().id().toString();
            }
            case "colleague" -> {
                owner.users().add(Trustees.ENTERPRISE + name, Optional.empty(), false);
                return Trustees.ENTERPRISE + name;
            }
            case "site", "town" -> owner.directory().sites().add(name);
            case "linked" -> {
                owner.directory().sites().link(get("site"), get("town"), 1);
                return get("town");
            }
            case "list" -> owner.directory().lists().create(name);
            case "listed" -> {
                owner.directory().lists().add(get("list"), get("queue"));
                return get("queue");
            }
            case "public" -> {
                return owner.createQueue("./" + name).path();
            }
            case "stock" -> {
                return depot.owner.createQueue("./" + name).path();
            }
            case "expected" -> {
                Request plan = new DirectoryRequest.PlanMove(get("public"), "depot");
                call(
                        depot,
                        new DirectoryRequest.ExpectQueue(call(server, plan, DirectoryReply.Particulars.class)),
                        Reply.Done.class);
                return get("public");
            }
            case "file" -> {
                return server.data.resolveSibling(name).toString();
            }
            case "backup" -> {
                try (OutputStream out = Files.newOutputStream(Path.of(get("file")))) {
                    owner.directory().controllers().backup(out);
                }
                return get("file");
            }
            case "new" -> {}
            default -> throw new IllegalArgumentException(what);
        }
        return name;
    }

    private String prepare(String name) throws XAException {
        Xid xid = new Xid() {
            @Override
            public int getFormatId() {
                return 1;
            }

            @Override
            public byte[] getGlobalTransactionId() {
                return name.getBytes(UTF_8);
            }

            @Override
            public byte[] getBranchQualifier() {
                return new byte[1];
            }
        };
        List<PreparedTransaction> before = owner.prepared().list();
        QueueXaResource resource = owner.xaResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        owner.queue(get("queue")).send("prepared", resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        return owner.prepared().list().stream()
                .filter(branch -> !before.contains(branch))
                .findFirst()
                .orElseThrow()
                .xid();
    }
}
