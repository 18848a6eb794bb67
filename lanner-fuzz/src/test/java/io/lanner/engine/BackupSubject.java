package io.lanner.engine;

import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.RoundTrip.encoded;

import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import io.lanner.fuzz.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A page of a backup, which a new machine restores. That has to refuse it, or else go on running and be able to start again. The
 * signature is put right, as a page brings the key that checks it.
 */
public final class BackupSubject {
    /** A machine is started twice. */
    private static final long ALLOWANCE = 32 << 20;

    private static final SimulatedNotary NOTARY = new SimulatedNotary(new Random(0));
    private static final List<Request> LOOK_UPS = List.of(
            new DirectoryRequest.GetStatus(),
            new DirectoryRequest.FindQueues(QueueCriteria.any(), new UUID(0, 0)),
            new DirectoryRequest.ListSites(""),
            new DirectoryRequest.ListLists(""),
            new EnterpriseRequest.ListMachines(0));

    private BackupSubject() {}

    public static Subject subject() {
        return Subject.ofBytes("Recovery", BackupSubject::restores, BackupSubject::seeds)
                .allowing(ALLOWANCE);
    }

    /** A change to a whole page seldom hits a field, so each kind of listing has a small page too. */
    private static Stream<byte[]> seeds() {
        Map<String, Bytes> small = new TreeMap<>();
        for (Bytes page : Recording.backups()) {
            Decoder in = new Decoder(page);
            in.getBytes();
            in.getBytes();
            for (Increment.Stamped each : Increment.decode(in).listings()) {
                Listing listing = each.listing();
                small.put(listing.getClass() + listing.key().replaceAll("/.*", ""), pageOf(listing));
            }
        }
        return Stream.concat(Recording.backups().stream(), small.values().stream())
                .map(Bytes::toArray);
    }

    /** Unsigned. */
    static Bytes pageOf(Listing listing) {
        Bytes key = Bytes.of(new byte[8]);
        Increment increment = Recording.emptyState().directory().amendment(1, List.of(listing));
        return encoded(out -> increment.encode(out.putBytes(key).putBytes(key)));
    }

    static boolean restores(byte[] input) {
        Fleet fleet = new Fleet(-1, Recording.GEOMETRY, new Coverage());
        Site heir = fleet.add("heir").start().create("./orders", QueueOptions.defaults());
        for (Request step :
                List.of(new DirectoryRequest.Restore(signed(Bytes.of(input))), new DirectoryRequest.Recover())) {
            if (heir.call(step) instanceof Reply.Failed failed) {
                return refused(failed.toException());
            }
        }
        fleet.runFor(Duration.ofSeconds(2));
        heir.restart();
        LOOK_UPS.forEach(heir::call);
        return true;
    }

    private static Bytes signed(Bytes page) {
        try {
            Decoder in = new Decoder(page);
            Bytes authority = in.getBytes();
            Bytes secret = in.getBytes();
            Increment increment = Increment.decode(in);
            return encoded(out -> increment
                    .signed(NOTARY.sign(authority, increment.signedPart()))
                    .encode(out.putBytes(authority).putBytes(secret)));
        } catch (MessageQueueException garbled) {
            return page;
        }
    }
}
