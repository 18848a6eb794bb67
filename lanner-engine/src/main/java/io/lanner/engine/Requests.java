package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.MeasuresReply;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Marks;
import io.lanner.engine.state.Outcomes;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request of a logged-in client to the part that carries it out, and decides what its reply waits for. A
 * {@link MessageQueueException} that escapes from here ends the connection.
 */
final class Requests {
    private final Parts parts;
    private final Journal journal;
    private final Outboxes outboxes;
    private final Catalog catalog;
    private final Transactions transactions;
    private final Forwarding forwarding;
    private boolean sawExpress;

    Requests(Parts parts) {
        this.parts = parts;
        this.journal = parts.context().journal();
        this.outboxes = parts.outboxes();
        this.catalog = parts.catalog();
        this.transactions = parts.transactions();
        this.forwarding = parts.remote().forwarding();
    }

    /** Whether an express message was sent since the last call. */
    boolean takeSawExpress() {
        boolean saw = sawExpress;
        sawExpress = false;
        return saw;
    }

    void handle(Connection connection, Outcomes outcomes, Request.Frame frame) {
        Request request = frame.request();
        if (request instanceof Request.Acknowledge acknowledge) {
            // Repeating it does no harm, so it keeps no outcome.
            boolean inMemory = transactions.acknowledge(connection, acknowledge.removals());
            // A message that is gone already may have gone by a change that is not yet durable.
            long batch = inMemory ? Outboxes.NOW : journal.commit();
            outboxes.write(connection, batch, false, new Reply.Frame(frame.number(), Reply.DONE)::encode);
        } else if (request instanceof Request.Command command) {
            command(connection, outcomes, frame, command);
        } else if (request instanceof Request.Notice notice) {
            notice(connection, notice);
        } else {
            try {
                query(connection, frame.number(), request);
            } catch (MessageQueueException e) {
                answer(connection, frame.number(), Reply.Failed.of(e));
            }
        }
    }

    /** Runs a command once, however often it comes. */
    private void command(Connection connection, Outcomes outcomes, Request.Frame frame, Request.Command command) {
        long number = frame.number();
        if (outcomes.hasRun(number)) {
            answer(connection, number, outcomes.replyTo(number));
            return;
        }
        if (outcomes.unusualCount() >= Caps.UNSEEN_OUTCOMES) {
            throw Caps.reached(Caps.UNSEEN_OUTCOMES, "unconfirmed refusals", "the client must read its replies");
        }
        Reply reply;
        if (command instanceof Request.Commit commit) {
            Plan plan = transactions.plan(connection, commit);
            boolean express = Transactions.isExpress(plan);
            reply = transactions.commit(connection, plan, null);
            if (express && reply instanceof Reply.Done) {
                sawExpress = true;
                outcomes.noteDone(number);
                outboxes.reply(connection, number, reply, Outboxes.NOW);
                return;
            }
        } else if (command instanceof Request.Prepare prepare) {
            reply = transactions.commit(connection, transactions.plan(connection, prepare.commit()), prepare.xid());
        } else {
            reply = administer(connection, command);
        }
        journal.apply(new Change.Answered(outcomes.number(), number, frame.oldestUnanswered(), reply));
        answer(connection, number, reply);
    }

    private Reply administer(Connection connection, Request.Command command) {
        try {
            parts.clearance().check(connection.caller, command);
            long queuesBefore = parts.context().state().nextQueueNumber();
            Reply reply = carryOut(connection.caller, command);
            if (!(command instanceof Request.CreateQueue)
                    || parts.context().state().nextQueueNumber() != queuesBefore) {
                audit(connection, command, reply);
            }
            return reply;
        } catch (MessageQueueException e) {
            return Reply.Failed.of(e);
        }
    }

    private Reply carryOut(Caller caller, Request.Command command) {
        Administration administration = parts.administration();
        if (command instanceof AccessRequest change) {
            return parts.access().handle(caller, change);
        } else if (command instanceof Request.CreateQueue create) {
            return administration.create(caller, create);
        } else if (command instanceof Request.UpdateQueue update) {
            return administration.update(update);
        } else if (command instanceof Request.PurgeOutgoing purge) {
            return new Reply.Count(
                    forwarding.destinations.existing(purge.path()).purge());
        } else if (command instanceof Request.Decide decide) {
            return parts.branches().decide(decide);
        } else if (command instanceof Request.DeleteQueue delete) {
            return administration.delete(delete);
        }
        return administration.purge((Request.PurgeQueue) command);
    }

    private void audit(Connection connection, Request request, Reply reply) {
        if (Deeds.isAdministration(request) && !(reply instanceof Reply.Failed)) {
            parts.context()
                    .office()
                    .audit(
                            Deeds.kindOf(connection.caller, request),
                            connection.caller,
                            connection.origin,
                            Deeds.of(request));
        }
    }

    private void notice(Connection connection, Request.Notice notice) {
        if (notice instanceof Request.Stage stage) {
            transactions.stage(connection, stage);
        } else if (notice instanceof Request.Upload upload) {
            parts.bodies().write(connection, upload);
        } else if (notice instanceof Request.SealUpload seal) {
            parts.bodies().seal(connection, seal.upload(), () -> sealerFor(connection.caller, seal.path()));
        } else if (notice instanceof Request.CancelUpload cancel) {
            parts.bodies().cancel(connection, cancel.upload());
        } else if (notice instanceof Request.Cancel cancel) {
            parts.dispatcher().cancel(connection, cancel.number());
            parts.remote().calls().cancel(connection, cancel.number());
        }
    }

    private Seals.@Nullable Sealer sealerFor(Caller caller, String path) {
        Queue queue = Planner.onlyOne(forwarding.destinations.all(caller, path));
        parts.guard().require(caller, queue, Rights.SEND);
        return forwarding.sealerFor(queue);
    }

    private void query(Connection connection, long number, Request request) {
        parts.clearance().check(connection.caller, request);
        Remote remote = parts.remote();
        Consumer<Reply> answer = reply -> {
            audit(connection, request, reply);
            answer(connection, number, reply);
        };
        if (request instanceof EnterpriseRequest about) {
            remote.desk().handle(about, answer);
        } else if (request instanceof DirectoryRequest about) {
            remote.directory().handle(connection.caller, about, answer);
        } else if (request instanceof OperatorRequest.PinFiles) {
            parts.backups().pin(connection, answer);
        } else if (request instanceof OperatorRequest.UnpinFiles unpin) {
            answer.accept(parts.backups().unpin(connection, unpin.pin()));
        } else if (request instanceof OperatorRequest.GiveWay giveWay) {
            answer.accept(parts.administration().giveWay(giveWay.replica()));
        } else if (request instanceof OperatorRequest.Measure measure) {
            outboxes.reply(
                    connection,
                    number,
                    new MeasuresReply(parts.gauges().read(connection.caller, measure.path())),
                    Outboxes.NOW);
        } else if (request instanceof Amendment amendment) {
            remote.directory().amend(connection.caller, amendment, answer);
        } else if (request instanceof Request.Read read
                && read.selector() instanceof Selector.Outgoing
                && !read.mode().locks()) {
            parts.dispatcher().add(connection, number, forwarding.destinations.existing(read.path()).queue, read);
        } else if (!remote.calls().forward(connection, number, request)) {
            queryHere(connection, number, request);
        }
    }

    /** For what another machine asks. */
    void lookUp(Connection connection, Request.Frame frame) {
        try {
            parts.clearance().check(connection.caller, frame.request());
            queryHere(connection, frame.number(), frame.request());
        } catch (MessageQueueException e) {
            answer(connection, frame.number(), Reply.Failed.of(e));
        }
    }

    private void queryHere(Connection connection, long number, Request request) {
        if (request instanceof Request.Read read) {
            parts.dispatcher().add(connection, number, catalog.resolve(read.path()), read);
        } else if (request instanceof Request.Exclusive exclusive) {
            parts.dispatcher().claim(connection, catalog.resolve(exclusive.path()), exclusive);
            answer(connection, number, Reply.DONE);
        } else if (request instanceof Request.ReadBody read) {
            parts.bodies().read(connection, number, catalog.findAny(read.queue()), read);
        } else if (request instanceof Request.ListEntries list) {
            answer(connection, number, parts.registry().list(connection, list));
        } else if (request instanceof Request.AwaitEntries await) {
            parts.registry().watch(connection, number, await);
        } else if (request instanceof Request.Abort abort) {
            transactions.abort(connection, abort);
            answer(connection, number, Reply.DONE);
        } else {
            answer(connection, number, describe(connection.caller, request));
        }
    }

    private Reply describe(Caller caller, Request request) {
        if (request instanceof AccessRequest about) {
            return parts.access().handle(caller, about);
        } else if (request instanceof Request.DescribeQueue describe) {
            return new Reply.Queues(List.of(
                    catalog.resolve(describe.path()).info(parts.context().self())));
        } else if (request instanceof Request.ListQueues list) {
            return parts.administration().list(caller, list);
        } else if (request instanceof Request.ListPrepared list) {
            return parts.branches().list(caller, list.after());
        } else if (request instanceof Request.GetStatus) {
            return parts.administration().status(parts.sessions().connected(), forwarding.countStuck());
        } else if (request instanceof Request.GetMark get) {
            Marks.Key key = forwarding.destinations.keyOf(caller, get.path(), get.key());
            return new Reply.Marked(parts.context().state().marks().get(key));
        }
        throw Decoder.garbled("this connection is logged in already");
    }

    /** A reply may tell of anything done so far, so it waits until all of that is durable. */
    private void answer(Connection connection, long number, Reply reply) {
        outboxes.reply(connection, number, reply, journal.commit());
    }
}
