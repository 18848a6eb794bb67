package io.lanner.cli;

import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.AccessRequest.EditList.Edit;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.History;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Read.Mode;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.core.wire.Verifier;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every operation, what it takes, and how each interface asks for it. */
final class Operations {
    /**
     * @param rights on <code>{queue}</code>, or on the outgoing queue if {@code outgoing}
     * @param group that it takes; or empty
     * @param shows for a listing, which anybody may ask for: what it has only for one with the right
     */
    record Need(Rights rights, boolean outgoing, String group, String shows) {
        Need showing(String text) {
            return new Need(rights, outgoing, group, text);
        }
    }

    record Row(String name, Need need, List<Way> ways) {}

    /** Any user has it. */
    static final Need SIGN_IN = new Need(Rights.NONE, false, "", "");

    /** These would take the main server out of its enterprise. */
    static final Set<String> ON_SPARE = Set.of("join", "reset the identity");

    private static final Need ADMINISTRATOR = group(Trustees.ADMINISTRATORS);
    private static final Need MONITOR = group(Trustees.MONITORS);
    private static final int LARGE_PARTS = Limits.INLINE_BODY_BYTES / Protocol.BODY_PART_BYTES;

    private Operations() {}

    static List<Row> all() {
        return Stream.of(messages(), queues(), people(), machines(), directory(), upkeep())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> messages() {
        return List.of(
                row(
                        "send",
                        on(Rights.SEND),
                        commit(s -> List.of(send(s.get("queue"), 0, 0))),
                        several(s -> List.of(
                                new Request.Stage(7, List.of(send(s.get("queue"), 0, 0))),
                                new Request.Commit(7, 1, false, List.of()))),
                        several(s -> large(s.get("queue"))),
                        call(s -> new Request.Prepare(s.id, new Request.Commit(List.of(send(s.get("queue"), 0, 0))))),
                        call(s -> new EnterpriseRequest.CheckDestination(s.get("queue"), false)),
                        cli("send {queue} text"),
                        cli("send {queue} --lines"),
                        cli("import {queue} {export} --as-new"),
                        http("POST /api/messages?queue={queue} text"),
                        http("POST /api/messages/batch?queue={queue} {'messages':[{'body':'a'}]}"),
                        http("POST /api/transactions {'messages':[{'queue':'{queue}'}]}"),
                        http("POST /api/transactions/stream {'queue':'{queue}','bodySize':1}\na"),
                        http("GET /api/destination?queue={queue}"),
                        new Way.Amqp(
                                "ProducerLink",
                                (connection, queue) -> produce(connection.createSession(), queue, false)),
                        new Way.Amqp(
                                "ProducerLink",
                                (connection, queue) -> produce(connection.createSession(), queue, true)),
                        new Way.Amqp(
                                "CoordinatorLink",
                                (connection, queue) ->
                                        produce(connection.createSession(Session.SESSION_TRANSACTED), queue, true))),
                row(
                        "use an idempotency key",
                        on(Rights.SEND),
                        commit(s -> List.of(new Operation.Advance(s.get("queue"), "k", 0, new Mark(1, 0, 0, 0)))),
                        call(s -> new Request.GetMark(s.get("queue"), "k")),
                        http("GET /api/key?queue={queue}&key=k")),
                row(
                        "send to another machine",
                        outgoing(Rights.SEND),
                        commit(s -> List.of(send(s.get("remote"), 0, 0))),
                        cli("send {remote} text"),
                        http("POST /api/messages?queue={remote} text")),
                row(
                        "peek",
                        on(Rights.PEEK),
                        call(s -> read(s.get("queue"), Mode.PEEK, Selector.FRONT)),
                        call(s -> read(s.get("queue") + ";poison", Mode.PEEK, Selector.FRONT)),
                        call(s -> read(s.get("queue") + ";journal", Mode.PEEK, Selector.FRONT)),
                        call(s -> read(s.get("queue"), Mode.PEEK, new Selector.Correlated("c"))),
                        call(s -> new Request.ReadBody(
                                s.removal("large").queue(), s.removal("large").lookupId(), 0)),
                        cli("peek {queue}"),
                        cli("export {queue} -"),
                        http("GET /api/search?queue={queue}"),
                        http("GET /api/tally?queue={queue}"),
                        http("GET /api/message/view?queue={queue}&lookupId={place}"),
                        http("POST /api/jobs?action=copy&queue={queue}&to={target}"),
                        http("GET /api/messages?queue={queue}"),
                        http("GET /api/message?queue={queue}"),
                        new Way.Amqp("Browse", (connection, queue) -> {
                            Session session = connection.createSession();
                            Enumeration<?> messages = session.createBrowser(session.createQueue(queue))
                                    .getEnumeration();
                            return messages.hasMoreElements() ? messages.nextElement() : null;
                        })),
                row(
                        "receive",
                        on(Rights.RECEIVE),
                        call(s -> read(s.get("queue"), Mode.RECEIVE, Selector.FRONT)),
                        call(s -> read(s.get("queue"), Mode.RECEIVE_NEXT, Selector.FRONT)),
                        call(s -> new Request.Exclusive(s.get("queue"), 1, true)),
                        commit(s -> List.of(s.removal("queue"))),
                        commit(s -> List.of(
                                s.removal("queue"),
                                new Operation.Dispose(
                                        s.removal("queue").queue(),
                                        s.removal("queue").lookupId(),
                                        Disposal.moveTo("aside")))),
                        call(s -> new Request.Acknowledge(List.of(s.removal("queue")))),
                        cli("receive {queue}"),
                        cli("move {queue} {target}"),
                        http("POST /api/jobs?action=move&queue={queue}&to={target}"),
                        http("POST /api/jobs?action=delete&queue={queue}"),
                        http("DELETE /api/job?job={job}"),
                        http("POST /api/receive?queue={queue}"),
                        http("POST /api/move?queue={queue}&to={target}"),
                        http("POST /api/leases/{lease}/commit"),
                        http("POST /api/leases/{lease}/abort"),
                        http("POST /api/leases/{lease}/reject"),
                        http("POST /api/leases/{lease}/renew"),
                        http("POST /api/transactions {'leases':['{lease}']}"),
                        http("POST /api/transactions/stream {'lease':'{lease}'}\n"),
                        http("POST /api/holder?exclusive={queue}&timeout=0"),
                        new Way.Amqp("ConsumerLink", (connection, queue) -> consume(connection, queue, null)),
                        new Way.Amqp("Sieve", (connection, queue) -> consume(connection, queue, "JMSPriority >= 0"))),
                row(
                        "receive from a journal",
                        on(Rights.RECEIVE_JOURNAL_MESSAGE),
                        call(s -> read(s.get("queue") + ";journal", Mode.RECEIVE, Selector.FRONT)),
                        cli("receive {journal}")),
                row(
                        "see or end what is its own",
                        SIGN_IN,
                        http("POST /api/holder?timeout=0"),
                        http("DELETE /api/holder?holder=0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90"),
                        several(s -> List.of(
                                new Request.Cancel(1),
                                new Request.CancelUpload(1),
                                new Request.Abort(1, List.of(), false))),
                        call(s -> new Request.GetStatus()),
                        cli("status"),
                        http("GET /api/status"),
                        http("GET /api/openapi.json"),
                        http("POST /api/session"),
                        http("DELETE /api/session"),
                        new Way.Amqp(
                                "ProducerLink",
                                (connection, queue) ->
                                        connection.createSession().createTemporaryQueue())));
    }

    private static List<Row> queues() {
        return List.of(
                row(
                        "create a queue",
                        group(Trustees.CREATORS),
                        call(s -> new Request.CreateQueue(s.get("new"), QueueOptions.defaults(), true)),
                        cli("queue create {new}"),
                        http("PUT /api/queue?queue={new}")),
                row(
                        "describe a queue",
                        on(Rights.GET_QUEUE_PROPERTIES),
                        call(s -> new Request.DescribeQueue(s.get("queue"))),
                        call(s -> new Request.CreateQueue(s.get("queue"), QueueOptions.defaults(), true)),
                        cli("queue show {queue}"),
                        cli("queue exists {queue}"),
                        http("GET /api/queue?queue={queue}")),
                row(
                        "list the queues",
                        on(Rights.GET_QUEUE_PROPERTIES).showing("{queue}"),
                        call(s -> new Request.ListQueues(".", "")),
                        cli("queue list"),
                        http("GET /api/queues"),
                        call(s -> new OperatorRequest.Measure("")),
                        http("GET /api/measures")),
                row("list the jobs", on(Rights.RECEIVE).showing("{job}"), http("GET /api/jobs")),
                row(
                        "change a queue",
                        on(Rights.SET_QUEUE_PROPERTIES),
                        call(s -> new Request.UpdateQueue(
                                s.get("queue"), QueueOptions.defaults().withLabel("x"))),
                        cli("queue set {queue} --label x"),
                        http("PATCH /api/queue?queue={queue} {'label':'x'}")),
                row(
                        "purge a queue",
                        on(Rights.DELETE_MESSAGE),
                        call(s -> new Request.PurgeQueue(s.get("queue"))),
                        cli("queue purge {queue} --force"),
                        http("POST /api/queue/purge?queue={queue}")),
                row(
                        "purge a journal",
                        on(Rights.DELETE_JOURNAL_MESSAGE),
                        call(s -> new Request.PurgeQueue(s.get("queue") + ";journal"))),
                row(
                        "delete a queue",
                        on(Rights.DELETE_QUEUE),
                        call(s -> new Request.DeleteQueue(s.get("queue"))),
                        cli("queue delete {queue} --force"),
                        http("DELETE /api/queue?queue={queue}")),
                row(
                        "see a list",
                        on(Rights.GET_QUEUE_PERMISSIONS),
                        call(s -> new AccessRequest.GetList(s.get("queue"), false)),
                        cli("queue permissions {queue}"),
                        http("GET /api/queue/permissions?queue={queue}")),
                row(
                        "change a list",
                        on(Rights.CHANGE_QUEUE_PERMISSIONS),
                        call(s -> new AccessRequest.EditList(s.get("queue"), false, Edit.RESET, "", Rights.NONE)),
                        cli("queue grant {queue} {user} send"),
                        cli("queue deny {queue} {user} send"),
                        cli("queue revoke {queue} {granted}"),
                        http(
                                "POST /api/queue/permissions?queue={queue} {'action':'set','trustee':'{user}','rights':'peek'}")),
                row(
                        "take a queue over",
                        on(Rights.TAKE_QUEUE_OWNERSHIP),
                        call(s -> new AccessRequest.EditList(
                                s.get("queue"), false, Edit.OWN, s.get("user"), Rights.NONE)),
                        http("POST /api/queue/permissions?queue={queue} {'action':'own','trustee':'{user}'}")));
    }

    private static List<Row> people() {
        return List.of(
                row(
                        "manage users",
                        ADMINISTRATOR,
                        call(s -> new AccessRequest.AddUser(s.get("new"), null, true)),
                        call(s -> new AccessRequest.RemoveUser(s.get("user"))),
                        call(s -> new AccessRequest.SetPassword(s.get("user"), null)),
                        call(s -> new AccessRequest.SetDisabled(s.get("user"), true)),
                        call(s -> new AccessRequest.SetCertificate(s.get("user"), "ab".repeat(32), true)),
                        cli("user add {new} --no-password"),
                        cli("user remove {user}"),
                        cli("user password {user} --no-password"),
                        cli("user disable {user}"),
                        cli("user enable {user}"),
                        cli("user certificate {user} --add {certificate}"),
                        http("POST /api/users {'name':'{new}'}"),
                        http("PATCH /api/user?name={user} {'disabled':true}"),
                        http("DELETE /api/user?name={user}")),
                row(
                        "list the users",
                        ADMINISTRATOR.showing("{user}"),
                        call(s -> new AccessRequest.ListUsers("us")),
                        cli("user list"),
                        http("GET /api/users")),
                row(
                        "manage groups",
                        ADMINISTRATOR,
                        call(s -> new AccessRequest.SetGroup(s.get("new"), true)),
                        call(s -> new AccessRequest.SetMember("administrators", s.get("user"), true)),
                        call(s -> new AccessRequest.ListGroups(0)),
                        cli("group create {new}"),
                        cli("group delete {group}"),
                        cli("group add monitors {user}"),
                        cli("group remove {group} {user}"),
                        cli("group list"),
                        http("POST /api/groups {'name':'{new}'}"),
                        http("DELETE /api/group?name={group}"),
                        http("GET /api/groups"),
                        http("PUT /api/group/member?name=monitors&member={user}"),
                        http("DELETE /api/group/member?name={group}&member={user}")),
                row(
                        "manage another's tokens",
                        ADMINISTRATOR,
                        call(s -> new AccessRequest.CreateToken(
                                s.get("new"), "owner", Map.of(), 1000, Verifier.ofRandom(s.id))),
                        call(s -> new AccessRequest.RevokeToken(s.get("token"))),
                        cli("token create {new} --user owner"),
                        cli("token revoke {token}"),
                        http("POST /api/tokens {'name':'{new}','user':'{user}'}"),
                        http("DELETE /api/token?name={token}")),
                row(
                        "list the tokens",
                        ADMINISTRATOR.showing("{token}"),
                        call(s -> new AccessRequest.ListTokens("to")),
                        cli("token list"),
                        http("GET /api/tokens")));
    }

    private static List<Row> machines() {
        return List.of(
                row(
                        "monitor",
                        MONITOR,
                        call(s -> new EnterpriseRequest.ListMachines(0)),
                        call(s -> new EnterpriseRequest.ListOutgoing("")),
                        cli("machine list"),
                        cli("outgoing list"),
                        http("GET /api/machines"),
                        http("GET /api/outgoing"),
                        http("GET /metrics")),
                row(
                        "invite",
                        ADMINISTRATOR,
                        call(s -> new EnterpriseRequest.Invite(1000, List.of())),
                        cli("invite"),
                        http("POST /api/invite")),
                row(
                        "join",
                        ADMINISTRATOR,
                        call(s -> new EnterpriseRequest.Join(s.get("invitation"), "")),
                        cli("join {invitation}"),
                        http("POST /api/join {'token':'{invitation}'}")),
                row(
                        "reset the identity",
                        ADMINISTRATOR,
                        call(s -> new EnterpriseRequest.ResetIdentity(UUID.fromString(s.get("identity")), "")),
                        cli("identity reset"),
                        http("POST /api/identity/reset")),
                row(
                        "manage machines",
                        ADMINISTRATOR,
                        call(s -> new Amendment.RemoveMachine(s.get("member"))),
                        call(s -> new EnterpriseRequest.SetAddress("store", "")),
                        call(s -> new EnterpriseRequest.RotateKeys(false)),
                        cli("machine remove {member}"),
                        cli("machine address store 127.0.0.1:1"),
                        cli("identity rotate"),
                        http("DELETE /api/machine?name={member}"),
                        http("PATCH /api/machine?name=store {'address':''}"),
                        http("POST /api/identity/rotate")),
                row(
                        "steer an outgoing queue",
                        ADMINISTRATOR,
                        call(s -> new EnterpriseRequest.Pause(s.get("remote"), false)),
                        call(s -> new EnterpriseRequest.Hold(s.get("remote"), false)),
                        call(s -> new EnterpriseRequest.Redirect(s.get("remote"), "store/private$/other")),
                        call(s -> new EnterpriseRequest.CheckDestination("later/private$/" + s.id, true)),
                        cli("outgoing pause {remote}"),
                        cli("outgoing resume {remote}"),
                        cli("outgoing redirect {remote} store/private$/other"),
                        cli("outgoing purge {remote} --force"),
                        http("POST /api/outgoing/pause?queue={remote}"),
                        http("POST /api/outgoing/resume?queue={remote}"),
                        http("POST /api/outgoing/redirect?queue={remote}&to=store/private$/other"),
                        http("POST /api/outgoing/expect?queue=later/private$/{new}")),
                row(
                        "peek at an outgoing queue",
                        outgoing(Rights.PEEK),
                        call(s -> read(s.get("remote"), Mode.PEEK, new Selector.Outgoing(0, false)))),
                row(
                        "purge an outgoing queue",
                        outgoing(Rights.DELETE_MESSAGE),
                        call(s -> new Request.PurgeOutgoing(s.get("remote"))),
                        http("POST /api/outgoing/purge?queue={remote}")),
                row(
                        "change an outgoing queue's list",
                        outgoing(Rights.CHANGE_QUEUE_PERMISSIONS),
                        cli("queue deny {remote} {user} send --outgoing")));
    }

    private static List<Row> directory() {
        return List.of(
                row(
                        "find a public queue",
                        SIGN_IN,
                        call(s -> new DirectoryRequest.FindQueues(QueueCriteria.any(), new UUID(0, 0))),
                        call(s -> new DirectoryRequest.Locate(s.get("public"))),
                        cli("directory find"),
                        http("GET /api/directory/queues")),
                row(
                        "reach another machine",
                        SIGN_IN,
                        call(s -> new DirectoryRequest.PatchThrough("depot")),
                        call(s -> new DirectoryRequest.PatchThrough("shop")),
                        cli("status --on depot")),
                // The depot does not know the shop's groups, but trusts a controller's administrators.
                row(
                        "act on another machine",
                        ADMINISTRATOR,
                        cli("queue create {new} --on depot"),
                        cli("directory status --on depot")),
                row(
                        "create a queue by way of its own machine",
                        group(Trustees.CREATORS),
                        cli("queue create {new} --on shop")),
                row(
                        "see the directory",
                        MONITOR,
                        call(s -> new DirectoryRequest.GetStatus()),
                        call(s -> new DirectoryRequest.ListSites("")),
                        call(s -> new DirectoryRequest.ListLists("")),
                        call(s -> new DirectoryRequest.ShowRoute("depot")),
                        cli("directory status"),
                        cli("directory site list"),
                        cli("directory list show"),
                        cli("directory controller list"),
                        cli("route depot"),
                        http("GET /api/directory"),
                        http("GET /api/sites"),
                        http("GET /api/lists"),
                        http("GET /api/route?machine=depot")),
                row(
                        "manage sites",
                        ADMINISTRATOR,
                        call(s -> new Amendment.SetSite(s.get("new"), true)),
                        call(s -> new Amendment.LinkSites(new SiteLink(s.get("site"), s.get("town"), 2))),
                        call(s -> new Amendment.UnlinkSites(s.get("site"), s.get("linked"))),
                        call(s -> new Amendment.SetMachine(
                                "store", Optional.of(s.get("site")), Optional.empty(), Optional.empty())),
                        call(s -> new Amendment.SetGateway(s.get("new"), "store")),
                        cli("machine gateway {new} store"),
                        http("PUT /api/gateway?name={new} {'member':'store'}"),
                        http("DELETE /api/gateway?name={till}"),
                        cli("directory site add {new}"),
                        cli("directory site link {site} {town} --cost 2"),
                        cli("directory site unlink {site} {linked}"),
                        cli("directory site remove {site}"),
                        cli("machine set store --site {site}"),
                        http("POST /api/site?name={new}"),
                        http("PUT /api/site/link?name={site}&other={town}&cost=2"),
                        http("DELETE /api/site/link?name={site}&other={linked}"),
                        http("DELETE /api/site?name={site}"),
                        http("PATCH /api/machine?name=store {'site':'{site}'}")),
                row(
                        "manage distribution lists",
                        ADMINISTRATOR,
                        call(s -> new Amendment.SetList(s.get("new"), true)),
                        call(s -> new Amendment.SetListMember(s.get("list"), s.get("queue"), true)),
                        cli("directory list create {new}"),
                        cli("directory list add {list} {queue}"),
                        cli("directory list remove {list} {listed}"),
                        cli("directory list delete {list}"),
                        http("POST /api/list?name={new}"),
                        http("PUT /api/list/member?name={list}&queue={queue}"),
                        http("DELETE /api/list/member?name={list}&queue={listed}"),
                        http("DELETE /api/list?name={list}")),
                row(
                        "manage the enterprise's users",
                        ADMINISTRATOR,
                        call(s -> new Amendment.Account(
                                new AccessRequest.AddUser(Trustees.ENTERPRISE + s.get("new"), null, false))),
                        call(s -> new Amendment.Account(new AccessRequest.SetPassword(s.get("colleague"), null))),
                        cli("user add enterprise:{new} --no-password"),
                        cli("group create enterprise:{new}"),
                        http("DELETE /api/user?name={colleague}")),
                // Each asks for what is so already, since a second controller would bring elections to wait for.
                row(
                        "choose the controllers",
                        ADMINISTRATOR,
                        call(s -> new Amendment.SetController("shop", true)),
                        cli("directory controller add shop"),
                        cli("directory controller remove depot"),
                        http("PUT /api/controller?name=shop"),
                        http("DELETE /api/controller?name=depot")),
                row(
                        "back up and recover the directory",
                        ADMINISTRATOR,
                        call(s -> new DirectoryRequest.Backup(0)),
                        call(s -> new DirectoryRequest.Restore(s.page())),
                        call(s -> new DirectoryRequest.Recover()),
                        cli("directory backup {file}"),
                        cli("directory restore {backup} --force"),
                        cli("directory controller recover --force")),
                row(
                        "move a queue",
                        ADMINISTRATOR,
                        call(s -> new DirectoryRequest.PlanMove(s.get("public"), "depot")),
                        call(s -> new DirectoryRequest.ExpectQueue(s.arrival())),
                        call(s -> new DirectoryRequest.HandOver(s.get("expected"), "depot")),
                        cli("queue move {public} depot --wait 0s"),
                        http("POST /api/queue/move?queue={public}&machine=depot")));
    }

    private static List<Row> upkeep() {
        return List.of(
                row(
                        "read the dead letters",
                        ADMINISTRATOR,
                        call(s -> read("./deadletter$", Mode.PEEK, Selector.FRONT)),
                        call(s -> read("./journal$", Mode.PEEK, Selector.FRONT)),
                        cli("deadletter list"),
                        cli("deadletter resend"),
                        http("GET /api/deadletters"),
                        http("POST /api/deadletters/resend"),
                        http("POST /api/jobs?action=resend&queue=./deadletter$")),
                row(
                        "import messages as they were",
                        ADMINISTRATOR,
                        commit(s -> List.of(new Operation.Restore(
                                send(s.get("queue"), 0, 0),
                                new History(0, 1, 0, false, false, false, 0, 0, Provenance.HERE)))),
                        cli("import {queue} {export}")),
                row(
                        "back up the data",
                        ADMINISTRATOR,
                        call(s -> new OperatorRequest.PinFiles()),
                        call(s -> new OperatorRequest.UnpinFiles(1))),
                row(
                        "manage triggers and connectors",
                        ADMINISTRATOR,
                        commit(s -> List.of(new Operation.Put(
                                Entry.ANY, new Entry("trigger/" + s.get("trigger"), 1, Bytes.EMPTY)))),
                        call(s -> new Request.ListEntries("", "")),
                        call(s -> new Request.AwaitEntries("trigger/", -1)),
                        cli("trigger add {new} {target} --exec true"),
                        cli("trigger rule {trigger} --exec true"),
                        cli("trigger list"),
                        cli("trigger disable {trigger}"),
                        cli("trigger enable {trigger}"),
                        cli("trigger remove {trigger}"),
                        cli(
                                "connector add {new} jms --queue {target} --direction in --jars /missing --factory F --destination q"),
                        cli("connector list"),
                        cli("connector set {connector} --max-size 1MiB"),
                        cli("connector disable {connector}"),
                        cli("connector enable {connector}"),
                        cli("connector remove {connector}"),
                        http("GET /api/connectors"),
                        http(
                                "POST /api/connectors {'name':'{new}','kind':'jms','queue':'{target}','direction':'in','jars':['/missing'],'factory':'F','destination':'q'}"),
                        http("PATCH /api/connector?name={connector} {'enabled':false}"),
                        http("DELETE /api/connector?name={connector}"),
                        http("GET /api/triggers"),
                        http("POST /api/triggers {'name':'{new}','queue':'{target}','rules':[{'exec':['true']}]}"),
                        http("POST /api/trigger/rules?name={trigger} {'exec':['true']}"),
                        http("PATCH /api/trigger?name={trigger} {'enabled':false}"),
                        http("DELETE /api/trigger?name={trigger}")),
                row(
                        "list the prepared transactions",
                        MONITOR.showing("{xid}"),
                        call(s -> new Request.ListPrepared("")),
                        cli("transaction list"),
                        http("GET /api/prepared")),
                row(
                        "end another's prepared transaction",
                        ADMINISTRATOR,
                        call(s -> new Request.Decide(s.get("xid"), Request.Decide.Decision.COMMIT)),
                        cli("transaction resolve {xid} --commit --force"),
                        http("POST /api/prepared/decide?xid={xid}&decision=commit"),
                        http("POST /api/prepared/resolve?xid={xid}&decision=rollback")));
    }

    private static Row row(String name, Need need, Way... ways) {
        return new Row(name, need, List.of(ways));
    }

    private static Need on(Rights rights) {
        return new Need(rights, false, "", "");
    }

    private static Need outgoing(Rights rights) {
        return new Need(rights, true, "", "");
    }

    private static Need group(String group) {
        return new Need(Rights.NONE, false, group, "");
    }

    private static Way cli(String line) {
        return new Way.CommandLine(line);
    }

    private static Way http(String line) {
        return new Way.Http(line);
    }

    private static Way several(Function<Scene, List<Request>> requests) {
        return new Way.Native(requests);
    }

    private static Way call(Function<Scene, Request> request) {
        return several(scene -> List.of(request.apply(scene)));
    }

    private static Way commit(Function<Scene, List<Operation>> operations) {
        return call(scene -> new Request.Commit(operations.apply(scene)));
    }

    private static Request read(String path, Mode mode, Selector selector) {
        return new Request.Read(path, mode, selector, 1, 0, 0);
    }

    private static Operation.Send send(String path, long upload, int bytes) {
        return new Operation.Send(
                path,
                upload,
                new Envelope(
                                new MessageId(UUID.randomUUID(), 1),
                                0,
                                0,
                                false,
                                0,
                                Terms.PLAIN,
                                Sender.OWNER,
                                Bytes.EMPTY,
                                bytes,
                                Bytes.EMPTY,
                                Bytes.EMPTY)
                        .encode());
    }

    private static List<Request> large(String path) {
        List<Request> requests = new ArrayList<>(List.of(new Request.SealUpload(1, path)));
        requests.addAll(Collections.nCopies(
                LARGE_PARTS, new Request.Upload(1, Bytes.of(new byte[Protocol.BODY_PART_BYTES]), false)));
        requests.add(new Request.Upload(1, Bytes.of(new byte[1]), true));
        requests.add(new Request.Commit(List.of(send(path, 1, Limits.INLINE_BODY_BYTES + 1))));
        return requests;
    }

    /** An anonymous link is checked only when a message names its queue. */
    private static Object produce(Session session, String queue, boolean anonymous) throws JMSException {
        if (anonymous) {
            session.createProducer(null).send(session.createQueue(queue), session.createTextMessage("text"));
        } else {
            session.createProducer(session.createQueue(queue)).send(session.createTextMessage("text"));
        }
        if (session.getTransacted()) {
            session.commit();
        }
        return "sent";
    }

    private static Object consume(Connection connection, String queue, String selector) throws JMSException {
        Session session = connection.createSession();
        return session.createConsumer(session.createQueue(queue), selector).receive(SpawnedServer.PATIENCE.toMillis());
    }
}
