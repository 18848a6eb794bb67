package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Reply;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Listing;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** On the controller that leads: hears motions one at a time, each against the directory as the one before has left it. */
final class Registrar implements LinkService {
    private static final int WAITING = 4096;
    private static final int WAITING_PER_MACHINE = 64;
    private static final long SOUNDING_NS = 5_000_000_000L;

    private record Case(UUID origin, Motion motion, Consumer<Reply> answer) {}

    private final Context context;
    private final Peers peers;
    private final Council council;
    private final Drafts drafts;
    private final ArrayDeque<Case> waiting = new ArrayDeque<>();

    /** Those that name a new controller, until that has said whether it can be one. */
    private final Map<Case, UUID> sounding = new LinkedHashMap<>();

    private boolean busy;

    Registrar(Context context, Peers peers, Council council, Drafts drafts) {
        this.context = context;
        this.peers = peers;
        this.council = council;
        this.drafts = drafts;
    }

    /** A refusal as {@link ErrorCode#DIRECTORY_NOT_AVAILABLE} has changed nothing, and another controller may do better. */
    void hear(UUID origin, Motion motion, Consumer<Reply> answer) {
        Case heard = new Case(origin, motion, answer);
        if (waiting.size() + sounding.size() >= WAITING
                || waiting.stream().filter(each -> each.origin().equals(origin)).count() >= WAITING_PER_MACHINE) {
            answer.accept(unavailable("too many changes are waiting"));
        } else if (motion instanceof Motion.Amend amend
                && amend.amendment() instanceof Amendment.SetController set
                && set.controls()) {
            sound(heard, set.name());
        } else {
            waiting.add(heard);
            work();
        }
    }

    private void sound(Case heard, String name) {
        List<Listing> draft = draft(heard);
        if (draft.isEmpty()) {
            return;
        } else if (!council.unfitness().isEmpty()) {
            heard.answer().accept(new Reply.Failed(ErrorCode.INVALID_PARAMETER, council.unfitness()));
            return;
        }
        Peer peer = peers.of(drafts.machines().named(name).id());
        sounding.put(heard, peer.id);
        if (peer.link != null) {
            peer.link.send(new DirectoryFrame.Sounding());
        } else {
            peers.hurry(peer);
        }
        context.turns().after(SOUNDING_NS, () -> {
            if (sounding.remove(heard) != null) {
                heard.answer()
                        .accept(peers.unreachable(peer, context.nameOf(peer.id), "a new controller has to be running"));
            }
        });
    }

    private void work() {
        while (!busy && !waiting.isEmpty()) {
            Case next = waiting.remove();
            List<Listing> draft = draft(next);
            if (!draft.isEmpty()) {
                propose(next, draft);
            }
        }
    }

    /** Empty if the case has been answered, as it is refused or changes nothing. */
    private List<Listing> draft(Case heard) {
        try {
            if (!council.leads()) {
                String problem = council.problem();
                throw unavailable(problem.isEmpty() ? "the controllers have no leader" : problem)
                        .toException();
            }
            List<Listing> draft = drafts.of(heard.origin(), heard.motion());
            if (draft.isEmpty()) {
                heard.answer().accept(Reply.DONE);
            }
            return draft;
        } catch (MessageQueueException e) {
            heard.answer().accept(Reply.Failed.of(e));
            return List.of();
        }
    }

    private void propose(Case heard, List<Listing> draft) {
        // Asked first, since a proposal that is left in the log could take effect at any later time.
        List<UUID> lacking = Stream.concat(Stream.of(context.listings().charter()), draft.stream())
                .filter(Listing.Charter.class::isInstance)
                .map(charter -> ((Listing.Charter) charter).controllers())
                .filter(controllers -> !council.hasMostOf(controllers))
                .findFirst()
                .orElse(null);
        if (lacking != null) {
            heard.answer().accept(unavailable(council.lackOf(lacking)));
            return;
        }
        busy = true;
        try {
            council.amend(draft, outcome -> {
                conclude(heard, outcome);
                busy = false;
                context.turns().soon(this::work);
            });
        } catch (MessageQueueException e) {
            busy = false;
            heard.answer().accept(Reply.Failed.of(e));
        }
    }

    private void conclude(Case heard, Consensus.Outcome outcome) {
        if (outcome == Consensus.Outcome.AGREED
                && heard.motion() instanceof Motion.Amend amend
                && !heard.origin().equals(context.self())) {
            context.office()
                    .audit(
                            AuditEvent.Kind.ADMINISTRATION,
                            Trustees.on(
                                    context.nameOf(heard.origin()), amend.user().user()),
                            "link",
                            Deeds.of(amend.amendment()));
        }
        heard.answer()
                .accept(
                        switch (outcome) {
                            case AGREED -> Reply.DONE;
                            case NOT_TAKEN -> unavailable("the controllers are changing their leader");
                            case UNKNOWN -> undecided();
                        });
    }

    static Reply.Failed unavailable(String reason) {
        return new Reply.Failed(ErrorCode.DIRECTORY_NOT_AVAILABLE, reason);
    }

    static Reply.Failed undecided() {
        return new Reply.Failed(
                ErrorCode.DIRECTORY_UNDECIDED,
                "a controller was lost during the change, which may yet take effect; look again when most of them are back");
    }

    @Override
    public void onUp(Link link, Peer peer) {
        if (sounding.containsValue(peer.id)) {
            link.send(new DirectoryFrame.Sounding());
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof DirectoryFrame.Petition petition) {
            hear(
                    peer.id,
                    petition.motion(),
                    reply -> link.send(new DirectoryFrame.Ruling(
                            petition.number(),
                            reply,
                            context.directory().version(),
                            Objects.requireNonNullElse(council.leader(), peer.id))));
        } else if (frame instanceof DirectoryFrame.Fitness fitness) {
            for (Case heard : sounding.keySet().stream()
                    .filter(each -> peer.id.equals(sounding.get(each)))
                    .toList()) {
                sounding.remove(heard);
                if (fitness.problem().isEmpty()) {
                    waiting.add(heard);
                } else {
                    heard.answer()
                            .accept(new Reply.Failed(ErrorCode.INVALID_PARAMETER, Texts.shown(fitness.problem())));
                }
            }
            work();
        }
    }
}
