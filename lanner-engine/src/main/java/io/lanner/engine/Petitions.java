package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Motion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes this machine's motions to the controller that leads, and answers once the copy here has their effect. */
final class Petitions implements LinkService {
    /** Covers an election. */
    private static final long PATIENCE_NS = 8_000_000_000L;

    private static final long ANSWER_NS = 30_000_000_000L;
    private static final long PAUSE_NS = 200_000_000;
    private static final int MOST = 1024;

    private static final class Petition {
        final long number;
        final Motion motion;
        final Consumer<Reply> then;
        final long giveUpNs;
        final UUID machine;
        String obstacle = "";
        boolean pausing;

        /** While a ruling is awaited over it. */
        @Nullable
        Link sentOn;

        /** Once it is granted: the version that has its effect. */
        long version = Long.MAX_VALUE;

        Petition(long number, Motion motion, Consumer<Reply> then, long giveUpNs, UUID machine) {
            this.machine = machine;
            this.number = number;
            this.motion = motion;
            this.then = then;
            this.giveUpNs = giveUpNs;
        }
    }

    private final Context context;
    private final Peers peers;
    private final Council council;
    private final Registrar registrar;
    private final Map<Long, Petition> open = new LinkedHashMap<>();
    private @Nullable UUID leader;
    private long lastNumber;
    private int turn;

    Petitions(Context context, Peers peers, Council council, Registrar registrar) {
        this.context = context;
        this.peers = peers;
        this.council = council;
        this.registrar = registrar;
    }

    /** Call it only between two atomic changes. The answer may come at once. */
    void submit(Motion motion, Consumer<Reply> then) {
        if (open.size() >= MOST) {
            then.accept(Reply.Failed.of(Caps.reached(MOST, "changes that wait for the directory", "try later")));
            return;
        }
        Petition petition =
                new Petition(++lastNumber, motion, then, context.time().elapsedNs() + PATIENCE_NS, context.self());
        open.put(petition.number, petition);
        if (!council.leads()) {
            others().stream().filter(peer -> peer.link == null).forEach(peers::hurry);
        }
        attempt(petition);
    }

    private void attempt(Petition petition) {
        petition.pausing = false;
        Link link = council.leads() ? null : choose();
        if (!petition.machine.equals(context.self())) {
            finish(petition, Registrar.unavailable("this machine has left its enterprise meanwhile"));
        } else if (link != null) {
            petition.sentOn = link;
            link.send(new DirectoryFrame.Petition(petition.number, petition.motion));
            context.turns().after(ANSWER_NS, () -> finish(petition, Registrar.undecided()));
        } else if (council.leads() || context.isController()) {
            registrar.hear(
                    context.self(),
                    petition.motion,
                    reply -> onRuling(petition, reply, context.directory().version()));
        } else {
            String reasons = others().stream()
                    .map(peer ->
                            context.nameOf(peer.id) + ": " + peers.delayOf(peer).reason())
                    .collect(Collectors.joining("; "));
            onRuling(petition, Registrar.unavailable("no controller can be reached (" + reasons + ")"), 0);
        }
    }

    /** The one that was last said to lead, or else each in turn. */
    private @Nullable Link choose() {
        UUID likely = council.leader() != null ? council.leader() : leader;
        Link link = likely == null || !context.listings().isController(likely) ? null : peers.linkWith(likely);
        List<Link> linked = others().stream()
                .map(peer -> peer.link)
                .filter(Objects::nonNull)
                .toList();
        return link != null || linked.isEmpty() ? link : linked.get(Math.floorMod(turn++, linked.size()));
    }

    private List<Peer> others() {
        return context.listings().charter().controllers().stream()
                .filter(id -> !id.equals(context.self()))
                .map(peers::of)
                .toList();
    }

    private void onRuling(Petition petition, Reply reply, long version) {
        petition.sentOn = null;
        if (reply instanceof Reply.Failed failed && failed.code() == ErrorCode.DIRECTORY_NOT_AVAILABLE) {
            petition.obstacle = failed.message();
            pause(petition);
        } else if (reply instanceof Reply.Done && context.directory().version() < version) {
            petition.version = version;
            context.turns().after(PATIENCE_NS, () -> finish(petition, reply));
        } else {
            finish(petition, reply);
        }
    }

    private void pause(Petition petition) {
        if (context.time().elapsedNs() >= petition.giveUpNs) {
            finish(
                    petition,
                    Registrar.unavailable(
                            "the directory was not changed, as " + petition.obstacle
                                    + "; messages are not affected. Start them, or see: lanner directory controller recover --help"));
            return;
        }
        petition.pausing = true;
        context.turns().after(PAUSE_NS, () -> {
            if (petition.pausing && open.containsKey(petition.number)) {
                attempt(petition);
            }
        });
    }

    private void finish(Petition petition, Reply reply) {
        if (open.remove(petition.number) != null) {
            petition.then.accept(reply);
            context.journal().commit();
        }
    }

    private List<Petition> those(Predicate<Petition> test) {
        return open.values().stream().filter(test).toList();
    }

    @Override
    public void onUp(Link link, Peer peer) {
        if (context.listings().isController(peer.id)) {
            those(petition -> petition.pausing).forEach(this::attempt);
        }
    }

    @Override
    public void onDown(Link link, Peer peer) {
        those(petition -> link.equals(petition.sentOn)).forEach(petition -> finish(petition, Registrar.undecided()));
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof DirectoryFrame.Ruling ruling) {
            Petition petition = open.get(ruling.number());
            if (petition != null && link.equals(petition.sentOn)) {
                leader = ruling.leader();
                onRuling(
                        petition,
                        ruling.reply() instanceof Reply.Failed ? ruling.reply() : Reply.DONE,
                        ruling.version());
            }
        }
    }

    @Override
    public void step() {
        if (!open.isEmpty()) {
            those(petition -> petition.version <= context.directory().version())
                    .forEach(petition -> finish(petition, Reply.DONE));
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        if (!open.isEmpty()) {
            members.addAll(context.listings().charter().controllers());
        }
    }
}
