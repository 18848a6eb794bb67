package io.lanner.engine;

import static io.lanner.fuzz.RoundTrip.encoded;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.link.Frame;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Entries;
import io.lanner.fuzz.RoundTrip;
import io.lanner.fuzz.Subject;
import io.lanner.store.StateSubject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The frames between machines, and the changes in the log. */
public final class EngineSubjects {
    private static final int SEEDS_OF_A_TYPE = 4;
    private static final int LONGEST_SEED = 2048;

    private EngineSubjects() {}

    public static List<Subject> links() {
        return List.of(Subject.ofBytes(
                "Frame",
                new RoundTrip<>(Frame::decode, frame -> encoded(frame::encode)),
                () -> someOfEachType(Recording.frames().stream())));
    }

    public static List<Subject> changes() {
        return List.of(
                Subject.ofBytes(
                        "Change",
                        new RoundTrip<>(entry -> read(List.of(entry)), EngineSubjects::entryOf),
                        EngineSubjects::loggedChanges),
                Subject.ofBytes(
                        "Entries",
                        new RoundTrip<>(
                                entries -> read(new Decoder(entries).getList(Decoder::getBytes)),
                                changes -> encoded(out -> out.putList(
                                        changes, (change, each) -> each.putBytes(encoded(change::encode))))),
                        () -> loggedChanges().limit(4).map(EngineSubjects::inParts)));
    }

    private static List<Change> read(List<Bytes> log) {
        List<Change> changes = new ArrayList<>();
        Entries entries = new Entries();
        log.forEach(entry -> entries.read(entry, changes::add));
        return changes;
    }

    /** No changes at all come only of a part that lacks the others. */
    private static Bytes entryOf(List<Change> changes) {
        return changes.isEmpty()
                ? Bytes.of(new byte[] {(byte) 254})
                : encoded(out -> changes.forEach(change -> change.encode(out)));
    }

    /** A list of three entries: the first, a middle and the last part. */
    private static byte[] inParts(byte[] run) {
        return encoded(out -> out.putList(List.of(0, 1, 2), (part, each) -> {
                    int from = run.length * part / 3;
                    Bytes slice = new Bytes(run, from, run.length * (part + 1) / 3 - from);
                    each.putBytes(encoded(
                            entry -> entry.putByte(253 + part).putInt(from).putRaw(slice)));
                }))
                .toArray();
    }

    private static Stream<byte[]> loggedChanges() {
        Verifier secret = Verifier.ofRandom("secret");
        Stream<Change> access = Stream.of(
                new AccessChange.User(
                        "alice",
                        new Verifier(
                                Bytes.of(new byte[16]), Verifier.ITERATIONS, secret.storedKey(), secret.serverKey()),
                        List.of("00ff"),
                        List.of("ldap-group:cn=a"),
                        false,
                        false),
                new AccessChange.Forgotten("alice"),
                new AccessChange.Membership("group:tills", "alice", true),
                new AccessChange.ServiceToken(
                        new TokenInfo("till", "alice", Map.of("orders", Rights.SEND), Instant.EPOCH), secret),
                new AccessChange.TokenRevoked("till"),
                new AccessChange.Listed(
                        1, new AccessList("alice", List.of(new AccessList.Entry("bob", Rights.SEND, Rights.PEEK)))));
        return someOfEachType(Stream.concat(
                        access,
                        Recording.directories().stream().flatMap(files -> read(StateSubject.changesIn(files)).stream()))
                .map(change -> encoded(change::encode)));
    }

    private static Stream<byte[]> someOfEachType(Stream<Bytes> all) {
        Map<Byte, Integer> counts = new HashMap<>();
        return all.filter(bytes -> bytes.length() <= LONGEST_SEED)
                .map(Bytes::toArray)
                .filter(bytes -> counts.merge(bytes[0], 1, Integer::sum) <= SEEDS_OF_A_TYPE);
    }
}
