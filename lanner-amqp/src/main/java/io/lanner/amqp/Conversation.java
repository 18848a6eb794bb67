package io.lanner.amqp;

import io.lanner.amqp.message.Codec;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.access.Caller;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Gates;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.engine.Connection;
import org.apache.qpid.protonj2.engine.Engine;
import org.apache.qpid.protonj2.engine.EngineFactory;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Close;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** One client's connection: its socket, protonj2's engine, and its gate. */
@SuppressWarnings("FutureReturnValueIgnored") // Timers and callbacks are guarded.
final class Conversation extends SimpleChannelInboundHandler<Bytes> {

    private static final long SHORTEST_TICK_MS = 50;
    private static final int SESSIONS = 1024;
    private static final int EARLY_BYTES = 16 << 10;
    private static final int FRAME_HEADER_BYTES = 8;

    /** No extended header, an AMQP frame, channel 0. */
    private static final int FRAME_PREAMBLE = 0x0200_0000;

    final Gates gates;
    final Codec codec;
    final Output output;
    final Links links = new Links(this);
    final Transactions transactions = new Transactions(this);
    private final System.Logger log = System.getLogger(Conversation.class.getName());
    private final Channel channel;
    private final Duration patience;
    private final Engine engine = EngineFactory.PROTON.createEngine();
    private final Connection connection = engine.connection();
    private @Nullable Gate gate;
    private Future<?> timer;
    private final SignIn signIn;

    /** What a client has sent on without waiting for the verdict on its credential. */
    private Bytes early = Bytes.EMPTY;

    private boolean ended;
    private boolean greeted;
    private boolean awaitsGate;

    Conversation(
            Channel channel, Gates gates, Codec codec, AtomicLong allUnsent, Duration patience, Runnable onSignedIn) {
        super(Bytes.class);
        this.patience = patience;
        this.channel = channel;
        this.gates = gates;
        this.codec = codec;
        this.output = new Output(channel, allUnsent, () -> guarded(this::onRoom));
        this.timer = channel.eventLoop().schedule(this::hangUp, patience.toMillis(), TimeUnit.MILLISECONDS);
        engine.outputConsumer(frame -> {
                    greeted = true;
                    output.write(frame);
                })
                .errorHandler(failed -> hangUp());
        signIn = new SignIn(this, channel, accepted -> {
            if (accepted) {
                onSignedIn.run();
                Bytes held = early;
                early = Bytes.EMPTY;
                take(held);
            } else {
                later(this::hangUp);
            }
        });
        engine.saslDriver().server().setListener(signIn);
        connection
                .openHandler(opened -> guarded(this::open))
                .closeHandler(closed -> guarded(() -> close(null)))
                .sessionOpenHandler(session ->
                        guarded(() -> session.closeHandler(this::onSessionEnd).open()))
                .senderOpenHandler(sender -> guarded(() -> links.attach(sender)))
                .receiverOpenHandler(receiver -> guarded(() -> links.attach(receiver)));
        CreditClamp.install(engine.pipeline());
        engine.start();
    }

    /** Whether it may send more than a stranger needs to. */
    boolean hasShownCredential() {
        return signIn.caller() != null || signIn.isPending();
    }

    /** Opened at the first use, so that an idle connection costs the engine nothing. */
    Gate gate() {
        Caller caller = signIn.caller();
        if (caller == null) {
            throw new IllegalStateException("the client has not signed in");
        }
        if (gate == null) {
            gate = gates.open(
                    caller,
                    signIn.origin(),
                    channel.eventLoop(),
                    lost -> close(
                            lost.code() == ErrorCode.ACCESS_DENIED
                                    ? Conditions.of(lost)
                                    : Conditions.of(ConnectionError.CONNECTION_FORCED, lost)));
        }
        return gate;
    }

    /** protonj2 and futures both swallow what a callback throws, and the client would wait for ever. */
    void guarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | StackOverflowError e) {
            if (!ended && engine.isRunning()) {
                log.log(Level.WARNING, "Closing the AMQP connection of " + channel.remoteAddress(), e);
                close(new ErrorCondition(AmqpError.INTERNAL_ERROR, e.toString()));
            }
        }
    }

    void later(Runnable task) {
        channel.eventLoop().execute(() -> guarded(task));
    }

    <T> void then(CompletableFuture<T> future, Consumer<T> onResult, Consumer<MessageQueueException> onFailure) {
        future.whenComplete((result, failure) -> guarded(() -> {
            if (failure == null) {
                onResult.accept(result);
            } else {
                onFailure.accept((MessageQueueException)
                        (failure instanceof CompletionException
                                ? Objects.requireNonNull(failure.getCause())
                                : failure));
            }
        }));
    }

    /** Tells the client only when its acknowledgments are on disk, and what it held is back. */
    void close(@Nullable ErrorCondition why) {
        if (!ended) {
            end().thenRun(() -> sayGoodbye(why));
        }
    }

    /** The same, for a caller that waits until it is over. */
    CompletableFuture<?> stop(ErrorCondition why) {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        channel.closeFuture().addListener(done -> closed.complete(true));
        close(why);
        return closed;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Bytes frames) {
        WholeFrames.checkPerformatives(frames);
        Bytes rest = frames;
        while (!ended && rest.length() > 0 && !hasShownCredential()) {
            Decoder in = new Decoder(rest);
            Bytes frame = in.getRaw(WholeFrames.lengthOf(new Decoder(rest).getInt()));
            rest = in.getRest();
            take(frame);
        }
        if (!signIn.isPending()) {
            take(rest);
        } else if (early.length() + rest.length() > EARLY_BYTES) {
            hangUp();
        } else {
            early = new Encoder(early.length() + rest.length())
                    .putRaw(early)
                    .putRaw(rest)
                    .bytes();
        }
    }

    private void take(Bytes frames) {
        if (!ended && frames.length() > 0) {
            engine.ingest(Codec.view(frames).convertToReadOnly());
            links.retryStalled();
            throttle();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
        engine.shutdown();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        hangUp();
    }

    private void open() {
        connection
                .setContainerId(gates.host().name())
                .setMaxFrameSize(WholeFrames.FRAME_BYTES)
                .setChannelMax(SESSIONS - 1)
                .setIdleTimeout(patience.toMillis())
                .setOfferedCapabilities(Symbol.valueOf("ANONYMOUS-RELAY"), Symbol.valueOf("DELAYED_DELIVERY"))
                .setProperties(Map.of(Symbol.valueOf("product"), "Lanner"))
                .open();
        if (signIn.caller() != null) {
            timer.cancel(false);
            tick();
        } else {
            hangUp();
        }
    }

    private void tick() {
        long nowMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long delayMs = engine.tick(nowMs) - nowMs;
        if (output.isStalled(patience)) {
            hangUp();
        } else if (Objects.requireNonNull(signIn.caller()).hasEnded()) { // The engine ends only those that have a gate.
            close(new ErrorCondition(AmqpError.UNAUTHORIZED_ACCESS, "the credential no longer holds"));
        } else if (!ended) {
            timer = channel.eventLoop()
                    .schedule(
                            () -> guarded(this::tick), Math.max(SHORTEST_TICK_MS, delayMs / 2), TimeUnit.MILLISECONDS);
        }
    }

    private void onSessionEnd(Session session) {
        guarded(() -> {
            links.endAll(session);
            session.close();
        });
    }

    private void onRoom() {
        if (!ended) {
            links.resume();
            throttle();
        }
    }

    private void throttle() {
        boolean congested = gate != null && gate.isCongested();
        channel.config().setAutoRead(!congested && !output.isOverfull());
        if (congested && !awaitsGate) {
            awaitsGate = true;
            gate().whenClear(() -> {
                awaitsGate = false;
                throttle();
            });
        }
    }

    private CompletableFuture<?> end() {
        if (!ended) {
            ended = true;
            timer.cancel(false);
            links.endAll(null);
        }
        return gate == null ? CompletableFuture.completedFuture(null) : gate.close();
    }

    private void sayGoodbye(@Nullable ErrorCondition why) {
        try {
            if (engine.isRunning() && connection.isLocallyOpen()) {
                connection.setCondition(why).close();
            }
        } finally {
            output.close();
        }
    }

    /** protonj2 writes nothing once it has failed, so the last frame is made here. */
    private void hangUp() {
        if (!ended && !greeted && engine.isFailed()) {
            output.write(AMQPHeader.getSASLHeader().getBuffer());
        } else if (!ended && engine.isFailed() && connection.isLocallyOpen()) {
            Close close = new Close()
                    .setError(new ErrorCondition(
                            ConnectionError.FRAMING_ERROR,
                            String.valueOf(engine.failureCause().getMessage())));
            Bytes body = codec.encode(close);
            output.write(Codec.view(new Encoder(256)
                    .putInt(FRAME_HEADER_BYTES + body.length())
                    .putInt(FRAME_PREAMBLE)
                    .putRaw(body)
                    .bytes()));
        }
        end();
        output.close();
    }
}
