package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.MessageQueueException.Outcome;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A client's conversation with a queue manager, which outlives its connections. Thread-safe.
 *
 * <p>A caller that waits reads the connection itself, which saves a hand-off; if another thread is already reading,
 * it sleeps until that one brings its reply or leaves. A background thread reads only for asynchronous calls, and
 * runs their callbacks. Whoever reads also reconnects, and then repeats every unanswered call under its old number.
 *
 * <p>A request that names messages by lookup id gives its <i>origin</i>, the generation in which they were read. Where
 * the session has since been forgotten, the ids may belong to other messages in another directory, and it fails.
 */
public final class Session {
    /** The origin of a request that names no message. */
    public static final int NO_ORIGIN = Integer.MAX_VALUE;

    /** What a read brought, and the generation of the connection that holds the locks. */
    public record Reading(Reply.Messages messages, int generation) {}

    /** A commit that has its answer, and the read that followed it, which may not. */
    public record Relayed(Call commit, Call read) {}

    /** Asynchronous calls gather until a reply comes, or until they fill this much. */
    private static final int GATHER_BYTES = 256 << 10;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition backgroundWork = lock.newCondition();
    private final Condition callbacksTaken = lock.newCondition();
    private final PendingCalls pending = new PendingCalls();
    private final ArrayDeque<Condition> sleepers = new ArrayDeque<>();
    private final Redialer redialer;
    private final String user;
    private List<Call> finished = new ArrayList<>();
    private long finishedBytes;
    private @Nullable Link link;
    private @Nullable Thread background;
    private long lastNumber;
    private long run;
    private int firstRememberedGeneration;
    private boolean reading;
    private boolean closed;
    private final AtomicInteger generation = new AtomicInteger();

    /** Connects, or fails at once. A connection lost later is tried again for {@code patience}. */
    public Session(Dialer dialer, Duration patience) {
        redialer = new Redialer(dialer, patience, lock);
        Redialer.Connected first = redialer.connect();
        link = first.link();
        run = first.run();
        user = first.user();
    }

    /** Whom its credential stands for. */
    public String user() {
        return user;
    }

    /** Changes when a connection is lost, and with it whatever was locked, staged or uploaded. */
    public int generation() {
        return generation.get();
    }

    /** Sends and waits for the reply. An interrupt cuts a {@link Request.Read} short, and no other call. */
    public <T extends Reply> T call(Request request, Class<T> expected) {
        return call(request, false, expected);
    }

    /** The same, saying whether the request is an express send. */
    public <T extends Reply> T call(Request request, boolean express, Class<T> expected) {
        return call(request, express, NO_ORIGIN, expected);
    }

    public <T extends Reply> T call(Request request, boolean express, int origin, Class<T> expected) {
        return roundTrip(request, express, origin).result(expected);
    }

    public Reading read(Request.Read read, int origin) {
        return roundTrip(read, false, origin).reading();
    }

    /** Sends both in one write, which saves a round trip. The read is left to {@link #finishRead}. */
    public Relayed commitAndRead(Request.Commit commit, boolean express, int origin, Request.Read read) {
        lock.lock();
        try {
            Relayed calls =
                    new Relayed(enter(commit, 0, express, origin, null), enter(read, 0, false, NO_ORIGIN, null));
            flush();
            await(calls.commit());
            return calls;
        } finally {
            lock.unlock();
        }
    }

    public Reading finishRead(Call read) {
        lock.lock();
        try {
            await(read);
            return read.reading();
        } finally {
            lock.unlock();
        }
    }

    /**
     * Aborts, unless the loss of that generation's connection has done so. On a later one the same messages may be
     * locked for another thread.
     */
    public void abort(Request.Abort abort, int heldIn) {
        lock.lock();
        try {
            if (!closed && link != null && heldIn == generation.get()) {
                sendAndAwait(abort, false, NO_ORIGIN);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Sends without waiting, unless too much is unanswered. The callback runs on the background thread. */
    public void submit(Request.Command command, int bytes, boolean express, int origin, Consumer<Call> callback) {
        lock.lock();
        try {
            awaitCallbacks();
            awaitWindow();
            boolean replyIsComing = pending.hasCallbacks(express);
            enter(command, bytes, express, origin, callback);
            if (!replyIsComing) {
                wakeBackground();
            }
            if (!replyIsComing || (link != null && link.unwrittenBytes() >= GATHER_BYTES)) {
                flush();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Starts a read, whose callback runs on the background thread. */
    public Call startRead(Request.Read read, int origin, Consumer<Call> callback) {
        lock.lock();
        try {
            Call call = enter(read, 0, false, origin, callback);
            wakeBackground();
            flush();
            return call;
        } finally {
            lock.unlock();
        }
    }

    /** Ends it as if its time had run out. Its reply may still bring messages. */
    public void cancelRead(Call read) {
        lock.lock();
        try {
            if (!read.isAnswered()) {
                cancel(read);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Sends a command whose reply nobody needs. It is still repeated after a lost connection. */
    public void post(Request.Command command, int origin) {
        lock.lock();
        try {
            awaitWindow();
            enter(command, 0, false, origin, null);
            flush();
        } finally {
            lock.unlock();
        }
    }

    /** Sends a notice, which is lost if the connection is. */
    public void tell(Request.Notice notice) {
        lock.lock();
        try {
            sendNotice(notice);
        } finally {
            lock.unlock();
        }
    }

    /** The same, unless that generation's connection has been lost. Says whether it has not. */
    public boolean tellIn(int expected, Request.Notice notice) {
        lock.lock();
        try {
            boolean same = generation.get() == expected;
            if (same) {
                sendNotice(notice);
            }
            return same;
        } finally {
            lock.unlock();
        }
    }

    /** Ends waiting reads, waits for commands and their callbacks, and disconnects. A second caller waits as well. */
    public void close() {
        Thread callbacks;
        lock.lock();
        try {
            closed = true;
            flush();
            for (Call oldest; (oldest = pending.oldestCommand()) != null; ) {
                await(oldest);
            }
            fail(call -> true, new MessageQueueException(ErrorCode.OPERATION_CANCELED, "the queue manager was closed"));
            sendNotice(new Request.Goodbye());
            dropLink();
            backgroundWork.signal();
            callbacks = background;
        } finally {
            lock.unlock();
        }
        if (callbacks != null) {
            Threads.join(callbacks);
        }
    }

    private Call roundTrip(Request request, boolean express, int origin) {
        lock.lock();
        try {
            return sendAndAwait(request, express, origin);
        } finally {
            lock.unlock();
        }
    }

    /** The lock has to be held exactly once, or it could not be let go of for the write and the read. */
    private Call sendAndAwait(Request request, boolean express, int origin) {
        Call call = enter(request, 0, express, origin, null);
        flush();
        await(call);
        return call;
    }

    private void sendNotice(Request.Notice notice) {
        append(++lastNumber, notice);
        flush();
    }

    private static MessageQueueException forgotten() {
        return new MessageQueueException(
                ErrorCode.TRANSACTION_ABORTED,
                "the queue manager no longer knows this client, nor the messages that it received; run it again");
    }

    private Call enter(Request request, int bytes, boolean express, int origin, @Nullable Consumer<Call> callback) {
        if (closed) {
            throw new MessageQueueException(ErrorCode.INVALID_HANDLE, "this queue manager was closed; open another");
        }
        if (origin < firstRememberedGeneration) {
            throw forgotten();
        }
        Call call = new Call(++lastNumber, request, bytes, express, origin, callback);
        pending.add(call);
        call.sent = link != null;
        append(call.number, request);
        return call;
    }

    private void append(long number, Request request) {
        if (link != null) {
            Call oldest = pending.oldestCommand();
            link.append(new Request.Frame(number, oldest == null ? number : oldest.number, request));
        }
    }

    private void flush() {
        if (link != null) {
            link.flush();
        }
    }

    /** An answered call holds its message until its callback has run, so slow callbacks have to slow the sender. */
    private void awaitCallbacks() {
        while ((finished.size() >= Limits.PENDING_CALLS || finishedBytes >= Limits.PENDING_BYTES)
                && !Thread.currentThread().equals(background)) {
            callbacksTaken.awaitUninterruptibly();
        }
    }

    private void awaitWindow() {
        for (Call oldest; pending.isFull() && (oldest = pending.oldestCommand()) != null; ) {
            flush();
            await(oldest);
        }
    }

    private void await(Call call) {
        boolean interrupted = false;
        try {
            while (!call.isAnswered()) {
                interrupted |= Thread.interrupted();
                if (interrupted && mayCancel(call)) {
                    cancel(call);
                } else if (reading) {
                    interrupted |= sleep(call);
                } else {
                    readOnce();
                }
            }
        } finally {
            passReadingOn();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A read that does not wait is left alone: cancelled, it would answer that a full queue is empty. */
    private boolean mayCancel(Call call) {
        return call.request instanceof Request.Read read && (link == null || (!call.cancelled && read.timeoutMs() > 0));
    }

    /** Over a live connection the reply still has to be awaited, as it may already carry messages. */
    private void cancel(Call read) {
        read.cancelled = true;
        if (link == null) {
            finish(read.number, null, new MessageQueueException(ErrorCode.OPERATION_CANCELED, "interrupted"));
        }
        sendNotice(new Request.Cancel(read.number));
    }

    /** Returns whether the thread was interrupted. */
    @SuppressWarnings("WaitNotInLoop") // The loop is in await.
    private boolean sleep(Call call) {
        Condition wakeUp = call.wakeUp == null ? lock.newCondition() : call.wakeUp;
        call.wakeUp = wakeUp;
        sleepers.add(wakeUp);
        try {
            wakeUp.await();
            return false;
        } catch (InterruptedException e) {
            return true;
        } finally {
            sleepers.remove(wakeUp);
        }
    }

    private void passReadingOn() {
        if (reading) {
            return;
        }
        if (!sleepers.isEmpty()) {
            sleepers.getFirst().signal();
        } else if (pending.hasCallbacks()) {
            backgroundWork.signal();
        }
    }

    private void readOnce() {
        reading = true;
        try {
            if (link == null) {
                reconnect();
            } else {
                readFrom(link);
            }
        } catch (MessageQueueException finalFailure) {
            dropLink();
            fail(call -> true, finalFailure);
        } finally {
            reading = false;
        }
        if (link != null && link.unwrittenBytes() > 0) {
            passReadingOn(); // The write may block until somebody reads.
            link.offer();
        }
    }

    private void readFrom(Link current) {
        List<Reply.Frame> replies;
        lock.unlock();
        try {
            replies = current.read();
        } catch (IOException lost) {
            replies = null;
        } finally {
            lock.lock();
        }
        if (replies == null) {
            dropLink();
            return;
        }
        if (current.isQuiet()) {
            append(++lastNumber, new Request.Cancel(0)); // It cancels nothing.
        }
        for (Reply.Frame frame : replies) {
            if (frame.number() != Reply.Frame.CLOSING) {
                finish(frame.number(), frame.reply(), null);
            } else if (frame.reply() instanceof Reply.Failed reason && !Redialer.isPassing(reason.code())) {
                throw reason.toException();
            }
        }
    }

    private void reconnect() {
        Redialer.Connected connected;
        lock.unlock();
        try {
            connected = redialer.reconnect();
        } finally {
            lock.lock();
        }
        if (connected == null) {
            return;
        }
        if (closed && pending.oldestCommand() == null) {
            connected.link().close();
            return;
        }
        boolean remembered = connected.remembered();
        boolean restarted = connected.run() != run;
        // An express send leaves no outcome on disk, so after a restart a repeat could be a duplicate.
        fail(
                call -> call.sent && call.isCommand() && (!remembered || (restarted && call.express)),
                new MessageQueueException(
                        ErrorCode.SERVICE_NOT_AVAILABLE,
                        "the connection was lost and the queue manager no longer knows of this call"));
        if (!remembered) {
            firstRememberedGeneration = generation.get();
            fail(call -> call.origin != NO_ORIGIN, forgotten());
        }
        run = connected.run();
        link = connected.link();
        for (Call call : pending.all()) {
            call.sent = true;
            append(call.number, call.repeated());
        }
    }

    private void dropLink() {
        if (link != null) {
            link.close();
            link = null;
            generation.incrementAndGet();
            for (Call call : pending.all()) {
                if (call.request instanceof Request.Abort) {
                    finish(call.number, Reply.DONE, null);
                }
            }
        }
    }

    private void fail(Predicate<Call> which, MessageQueueException cause) {
        MessageQueueException unknown = new MessageQueueException(
                cause.code(), Outcome.UNKNOWN, "the outcome is unknown: " + cause.getMessage(), cause.getCause());
        for (Call call : pending.all()) {
            if (which.test(call)) {
                finish(call.number, null, call.sent && call.isCommand() ? unknown : cause);
            }
        }
    }

    private void finish(long number, @Nullable Reply reply, @Nullable MessageQueueException failure) {
        Call call = pending.remove(number);
        if (call != null) {
            call.generation = generation.get();
            call.answer(reply, failure);
            if (call.callback != null) {
                finished.add(call);
                finishedBytes += call.bytes;
                backgroundWork.signal();
            }
        }
    }

    private void wakeBackground() {
        if (background == null) {
            background = new Thread(this::runBackground, "lanner-client");
            background.setDaemon(true);
            background.start();
        }
        backgroundWork.signal();
    }

    private void runBackground() {
        for (List<Call> calls = awaitFinished(); !calls.isEmpty(); calls = awaitFinished()) {
            for (Call call : calls) {
                if (call.callback != null) {
                    call.callback.accept(call);
                }
            }
        }
    }

    /** Empty only when the session is closed and no callback is left to run. */
    private List<Call> awaitFinished() {
        lock.lock();
        try {
            while (finished.isEmpty() && (!closed || pending.hasCallbacks())) {
                if (reading || !pending.hasCallbacks()) {
                    backgroundWork.awaitUninterruptibly();
                } else {
                    Thread.interrupted(); // A callback may have left the flag set, and then no wait would wait.
                    readOnce();
                }
            }
            passReadingOn();
            List<Call> calls = finished;
            finished = new ArrayList<>();
            finishedBytes = 0;
            callbacksTaken.signalAll();
            return calls;
        } finally {
            lock.unlock();
        }
    }
}
