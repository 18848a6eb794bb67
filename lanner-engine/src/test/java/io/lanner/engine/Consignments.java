package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Provenance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** The fleet's model: what was sent, and where each message turned up. It knows nothing of the engine but replies. */
final class Consignments {
    /** One commit's messages, by one client of one run of a machine's history. */
    static final class Commit {
        final Trader sender;
        final List<Parcel> parcels = new ArrayList<>();
        final boolean together;
        boolean done;
        boolean refused;

        /** Its sender went back to a backup from before it. */
        boolean undone;

        /** Its sender was restored or copied while it may have been waiting. */
        boolean copied;

        Commit(Trader sender, boolean together) {
            this.sender = sender;
            this.together = together;
        }
    }

    static final class Parcel {
        final Commit commit;
        final String path;
        final Envelope envelope;
        long lookupId;
        int received;
        final List<Acknowledgment> deadLetters = new ArrayList<>();

        Parcel(Commit commit, Operation.Send send) {
            this.commit = commit;
            this.path = send.path();
            this.envelope = Envelope.decode(send.message());
        }

        long counter() {
            return lookupId - LookupIds.startOfBand(LookupIds.bandOf(lookupId));
        }

        boolean mustBeRefused() {
            return path.endsWith("/missing") || (envelope.express() && path.endsWith("/orders"));
        }

        @Override
        public String toString() {
            return "message " + envelope.id().counter() + " from " + commit.sender.site.name() + " to " + path
                    + " (received " + received + ", dead " + deadLetters + ")";
        }
    }

    final List<Commit> commits = new ArrayList<>();
    private final Map<Integer, Parcel> byId = new LinkedHashMap<>();

    private final Coverage coverage;

    Consignments(Coverage coverage) {
        this.coverage = coverage;
    }

    Commit onSending(Trader sender, List<Operation.Send> sends, boolean together) {
        Commit commit = new Commit(sender, together);
        for (Operation.Send send : sends) {
            Parcel parcel = new Parcel(commit, send);
            commit.parcels.add(parcel);
            byId.put(parcel.envelope.id().counter(), parcel);
        }
        commits.add(commit);
        return commit;
    }

    void onSeen(String path, Delivery delivery) {
        Parcel parcel = identify(delivery);
        Ledger.require(parcel.path.equals(path) && !parcel.mustBeRefused(), () -> "found in " + path + ": " + parcel);
        Ledger.require(
                parcel.lookupId == 0 || parcel.lookupId == delivery.lookupId(),
                () -> "entered its queue twice: " + parcel);
        parcel.lookupId = delivery.lookupId();
    }

    void onReceived(Delivery delivery) {
        Parcel parcel = identify(delivery);
        Ledger.require(++parcel.received == 1, () -> "received twice: " + parcel);
    }

    void onDeadLetter(Delivery delivery, boolean transactional) {
        Parcel parcel = identify(delivery);
        Provenance letter = delivery.provenance();
        parcel.deadLetters.add(letter.outcome());
        coverage.count(
                letter.outcome() == Acknowledgment.OUTCOME_UNKNOWN
                        ? Coverage.Event.OUTCOME_UNKNOWN
                        : Coverage.Event.REFUSED_BY_DESTINATION);
        boolean just =
                letter.outcome() == Acknowledgment.OUTCOME_UNKNOWN ? parcel.commit.copied : parcel.mustBeRefused();
        Ledger.require(
                just && letter.destination().equals(parcel.path) && transactional == parcel.commit.together,
                () -> letter + " is wrong for " + parcel);
        Ledger.require(parcel.deadLetters.size() == 1 || parcel.commit.copied, () -> "dead-lettered twice: " + parcel);
    }

    /** For when every queue has been drained. The predicate says whether a sender reports a loss at that path. */
    void checkAllAccountedFor(BiPredicate<Site, String> isLossReported) {
        Map<List<Object>, Long> latest = new HashMap<>();
        for (Commit commit : commits) {
            for (Parcel parcel : commit.parcels) {
                boolean found = parcel.received > 0 || !parcel.deadLetters.isEmpty();
                Ledger.require(!found || !commit.refused, () -> "delivered, though refused: " + parcel);
                boolean mustLast = commit.done && !commit.undone && !parcel.envelope.express();
                Ledger.require(
                        found || !mustLast || isLossReported.test(commit.sender.site, parcel.path),
                        () -> "lost: " + parcel);
                if (parcel.received > 0) {
                    Long before = latest.put(
                            List.of(commit.sender, parcel.path, parcel.envelope.priority()), parcel.counter());
                    Ledger.require(before == null || before < parcel.counter(), () -> "out of order: " + parcel);
                }
            }
            if (commit.together) {
                checkTogether(commit);
            }
        }
    }

    /** Nothing comes between a transaction's messages, and none comes alone. */
    private static void checkTogether(Commit commit) {
        Map<String, Parcel> previous = new HashMap<>();
        for (Parcel parcel : commit.parcels) {
            Parcel before = previous.put(parcel.path, parcel);
            Ledger.require(
                    before == null
                            || (before.received == parcel.received
                                    && (parcel.received == 0 || before.counter() + 1 == parcel.counter())),
                    () -> "a transaction was torn between " + before + " and " + parcel);
        }
    }

    private Parcel identify(Delivery delivery) {
        Parcel parcel = byId.get(Envelope.decode(delivery.message()).id().counter());
        Ledger.require(
                parcel != null && Samples.equal(delivery.message(), parcel.envelope.encode()),
                () -> "never sent, or altered: " + parcel);
        return parcel;
    }
}
