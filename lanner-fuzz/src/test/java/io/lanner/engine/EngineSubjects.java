package io.lanner.engine;

import static io.lanner.fuzz.RoundTrip.encoded;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.DuctFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Missive;
import io.lanner.engine.link.Motion;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Entries;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Position;
import io.lanner.fuzz.RoundTrip;
import io.lanner.fuzz.Subject;
import io.lanner.store.StateSubject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The frames between machines, and the changes in the log. */
public final class EngineSubjects {
    private static final int SEEDS_OF_A_TYPE = 4;
    private static final int LONGEST_SEED = 2048;

    private EngineSubjects() {}

    public static List<Subject> links() {
        return List.of(
                Subject.ofBytes(
                        "Frame",
                        new RoundTrip<>(Frame::decode, frame -> encoded(frame::encode)),
                        () -> someOfEachType(frames(), Frame::encode)),
                Subject.ofBytes(
                        "Missive",
                        new RoundTrip<>(Missive::decode, missive -> encoded(missive::encode)),
                        EngineSubjects::missives));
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

    private static Stream<Frame> frames() {
        return Stream.concat(Recording.frames().stream().map(Frame::decode), rareFrames());
    }

    /** Those that the recording lacks, or has only inside a circuit or at great length. */
    private static Stream<Frame> rareFrames() {
        Bytes few = Bytes.of(new byte[8]);
        Stream<Motion> motions = Stream.of(
                new Motion.Amend(Sender.OWNER, new Amendment.Account(new AccessRequest.RemoveUser("enterprise:alice"))),
                new Motion.Enrol(member()),
                new Motion.Remind(List.of(member())),
                new Motion.Readdress(List.of("till.test:18010")),
                new Motion.Tidy());
        return Stream.concat(
                motions.map(motion -> new DirectoryFrame.Petition(1, motion)),
                Stream.of(
                        new DuctFrame.Patch(1, Sender.of("alice", true)),
                        new DirectoryFrame.Sounding(),
                        new DirectoryFrame.Fitness("it is embedded"),
                        new DirectoryFrame.Authority(few),
                        new DirectoryFrame.Deliberation(new UUID(1, 2), few),
                        new StreamFrame.Part(1, StreamFrame.Stamp.NONE, few, 0, few)));
    }

    static Member member() {
        return Recording.frames().stream()
                .map(Frame::decode)
                .filter(DirectoryFrame.Introduction.class::isInstance)
                .map(frame -> ((DirectoryFrame.Introduction) frame).sender())
                .findFirst()
                .orElseThrow();
    }

    /** The recorded letters are encrypted, so these are made around frames that went by link. */
    private static Stream<byte[]> missives() {
        UUID stream = new UUID(1, 2);
        return someOfEachType(frames().filter(StreamFrame.class::isInstance), Frame::encode)
                .map(frame -> new Missive(
                        stream,
                        "./private$/orders",
                        1,
                        2,
                        Position.START,
                        StreamFrame.Stamp.NONE,
                        List.of(new Missive.Milestone(stream, 3)),
                        false,
                        (StreamFrame) Frame.decode(Bytes.of(frame))))
                .map(missive -> encoded(missive::encode).toArray());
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
        List<Change> logged = Recording.directories().stream()
                .flatMap(files -> read(StateSubject.changesIn(files)).stream())
                .toList();
        return someOfEachType(
                Stream.of(access, logged.stream(), salvagedDirectory(logged)).flatMap(Function.identity()),
                Change::encode);
    }

    /** The changes that only a checkpoint, a salvage or a recovery writes. */
    private static Stream<Change> salvagedDirectory(List<Change> logged) {
        List<Increment> increments = logged.stream()
                .filter(DirectoryChange.Learnt.class::isInstance)
                .map(change -> ((DirectoryChange.Learnt) change).increment())
                .toList();
        Listing.Charter charter = new Listing.Charter(new UUID(1, 2), 1, List.of(new UUID(3, 4)));
        return Stream.concat(
                increments.stream().flatMap(each -> each.listings().stream()).map(DirectoryChange.Shelved::new),
                Stream.of(
                        new DirectoryChange.Standing(2, 2, 5, 0, charter, increments.subList(0, 1)),
                        new DirectoryChange.Trusted()));
    }

    /** The first few of each type, and the first of it to have each kind of record inside, such as a motion or a listing. */
    private static <T> Stream<byte[]> someOfEachType(Stream<? extends T> all, BiConsumer<T, Encoder> encode) {
        Map<Class<?>, Integer> counts = new HashMap<>();
        Map<Class<?>, Set<Class<?>>> kinds = new HashMap<>();
        List<byte[]> seeds = new ArrayList<>();
        all.forEach(value -> {
            Bytes bytes = encoded(out -> encode.accept(value, out));
            if (bytes.length() <= LONGEST_SEED) {
                boolean novel = kinds.computeIfAbsent(value.getClass(), type -> new HashSet<>())
                        .addAll(recordsIn(value).toList());
                if (counts.merge(value.getClass(), 1, Integer::sum) <= SEEDS_OF_A_TYPE || novel) {
                    seeds.add(bytes.toArray());
                }
            }
        });
        return seeds.stream();
    }

    private static Stream<Class<?>> recordsIn(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().flatMap(EngineSubjects::recordsIn);
        } else if (!(value instanceof Record)) {
            return Stream.of();
        }
        return Stream.concat(
                Stream.of(value.getClass()),
                Stream.of(value.getClass().getRecordComponents()).flatMap(part -> {
                    try {
                        return recordsIn(part.getAccessor().invoke(value));
                    } catch (ReflectiveOperationException e) {
                        throw new LinkageError(e.getMessage(), e);
                    }
                }));
    }
}
