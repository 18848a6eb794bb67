package io.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.Consensus.Council;
import io.lanner.engine.link.Consensus.Outcome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Three members, and the links between them. */
final class Chamber implements AutoCloseable {
    static final long SINCE = 100;

    final int snapshotEntries;
    final List<Member> members;
    final List<String> faults = new CopyOnWriteArrayList<>();
    volatile Council council;

    /** Sees each frame, with the member that it is for, and may change it. */
    volatile BiFunction<Member, Frame, Frame> tap = (to, frame) -> frame;

    Chamber(Path directory, int snapshotEntries) {
        this.snapshotEntries = snapshotEntries;
        this.members =
                Stream.generate(() -> new Member(this, directory)).limit(3).toList();
        formCouncil(SINCE);
    }

    static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(10));
    }

    void formCouncil(long since) {
        council = new Council(
                UUID.randomUUID(), since, members.stream().map(m -> m.id).toList());
    }

    Member start() {
        members.forEach(Member::start);
        return leader();
    }

    void stop() {
        CompletableFuture.allOf(members.stream()
                        .map(member -> CompletableFuture.runAsync(member::stop, task -> new Thread(task).start()))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    Member leader() {
        return await().until(
                        () -> members.stream()
                                .filter(member -> member.linked && member.seat != null && member.seat.leads())
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
    }

    List<Member> others(Member member) {
        return members.stream().filter(other -> other != member).toList();
    }

    void agree(Member leader, int amendments, int length) {
        for (int i = 0; i < amendments; i++) {
            assertThat(leader.propose(leader.version(), length).join()).isEqualTo(Outcome.AGREED);
        }
    }

    void awaitEverywhere(long version) {
        await().untilAsserted(
                        () -> assertThat(members).extracting(Member::version).containsOnly(version));
    }

    void carry(Member from, UUID to, Bytes message) {
        if (message.length() > Consensus.MESSAGE_BYTES) {
            faults.add("A message has " + message.length() + " bytes");
        }
        for (Member member : members) {
            if (member.id.equals(to) && from.linked && member.linked && member.seat != null) {
                member.seat.onMessage(
                        from.id, tap.apply(member, Frame.decode(message)).encode());
            }
        }
    }

    void onLinksDown(Member member) {
        for (Member other : others(member)) {
            if (other.seat != null) {
                other.seat.onLinkDown(member.id);
            }
        }
    }

    @Override
    public void close() {
        stop();
        assertThat(faults).isEmpty();
    }
}
