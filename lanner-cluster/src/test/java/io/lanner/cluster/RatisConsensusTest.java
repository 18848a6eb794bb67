package io.lanner.cluster;

import static io.lanner.cluster.Chamber.SINCE;
import static io.lanner.cluster.Chamber.await;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cluster.Frame.Kind;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.Consensus.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftGroupIdProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatisConsensusTest {
    private static final int SNAPSHOT_ENTRIES = 16;
    private static final int SMALL = 16;

    /** More than a segment of the log, so that each can be purged. */
    private static final int LARGE = 80 << 10;

    private static final String SNAPSHOT = "snapshot\\.\\d+_\\d+";

    @TempDir
    Path directory;

    private Chamber chamber;

    @BeforeEach
    void open() {
        chamber = new Chamber(directory, SNAPSHOT_ENTRIES);
    }

    @AfterEach
    void close() {
        chamber.close();
    }

    @Test
    void agreesInOrderOnWhatFollowsTheAgreedVersion() {
        Member leader = chamber.start();
        List<CompletableFuture<Outcome>> outcomes = LongStream.range(SINCE, SINCE + 50)
                .mapToObj(from -> leader.propose(from, SMALL))
                .toList();
        assertThat(outcomes).extracting(CompletableFuture::join).containsOnly(Outcome.AGREED);

        long version = SINCE + 50;
        assertThat(leader.propose(version - 1, SMALL).join()).isEqualTo(Outcome.NOT_TAKEN);
        assertThat(leader.propose(version + 1, SMALL).join()).isEqualTo(Outcome.NOT_TAKEN);
        assertThat(chamber.others(leader).get(0).propose(version, SMALL).join()).isEqualTo(Outcome.NOT_TAKEN);
        assertThat(leader.propose(version, Consensus.AMENDMENT_BYTES + 1).join())
                .isEqualTo(Outcome.NOT_TAKEN);

        outcomes = LongStream.range(version, version + 3)
                .mapToObj(from -> leader.propose(from, Consensus.AMENDMENT_BYTES))
                .toList();
        assertThat(outcomes).extracting(CompletableFuture::join).containsOnly(Outcome.AGREED);
        chamber.awaitEverywhere(version + 3);
        for (Member member : chamber.members) {
            assertThat(member.learnt.get(52).length()).isEqualTo(Consensus.AMENDMENT_BYTES);
            assertThat(member.seat.leader()).isEqualTo(leader.id);
            assertThat(member.seat.problem()).isEmpty();
        }
    }

    @Test
    void anotherLeadsWhenTheLeaderClosesEvenIfItsClerkNeverAnswers() {
        Member first = chamber.start();
        first.durable = CompletableFuture::new;
        CompletableFuture<Outcome> unlearnt = first.propose(SINCE, SMALL);
        chamber.awaitEverywhere(SINCE + 1);
        assertThat(unlearnt).isNotDone();

        long closingNs = System.nanoTime();
        first.stop();
        assertThat(Duration.ofNanos(System.nanoTime() - closingNs)).isLessThan(Duration.ofSeconds(8));
        assertThat(unlearnt).isCompletedWithValue(Outcome.UNKNOWN);
        assertThat(first.seat.problem()).isEmpty();
        assertThat(first.propose(SINCE + 1, SMALL)).isCompletedWithValue(Outcome.NOT_TAKEN);

        Member second = chamber.leader();
        assertThat(second).isNotSameAs(first);
        chamber.agree(second, 2, SMALL);
    }

    @Test
    void aLeaderWithoutAMajorityAgreesNothingAndStandsDown() {
        Member cutOff = chamber.start();
        chamber.agree(cutOff, 1, SMALL);
        chamber.awaitEverywhere(SINCE + 1);

        cutOff.linked = false;
        List<CompletableFuture<Outcome>> outcomes = new CopyOnWriteArrayList<>();
        await().pollInterval(Duration.ofMillis(100))
                .atMost(Duration.ofSeconds(8))
                .until(() -> {
                    outcomes.add(cutOff.propose(SINCE + 1, SMALL));
                    return !cutOff.seat.leads();
                });
        chamber.agree(chamber.leader(), 2, 2 * SMALL);
        assertThat(cutOff.version()).isEqualTo(SINCE + 1);

        cutOff.linked = true;
        chamber.awaitEverywhere(SINCE + 3);
        assertThat(outcomes).extracting(CompletableFuture::join).doesNotContain(Outcome.AGREED);
        assertThat(outcomes.get(0)).isCompletedWithValue(Outcome.UNKNOWN);
        assertThat(cutOff.learnt.get(1).length()).isEqualTo(2 * SMALL);
    }

    @Test
    void goesOnFromItsFilesAfterARestartUnlessTheyAreDamaged() throws IOException {
        Member withoutCopies = chamber.members.get(0);
        withoutCopies.copies = false;
        chamber.agree(chamber.start(), 30, LARGE);
        chamber.awaitEverywhere(SINCE + 30);
        chamber.stop();
        Member withCopies = chamber.members.get(1);
        assertThat(snapshots(withCopies)).hasSize(2);
        assertThat(firstLogIndex(withCopies)).isPositive();

        // As a crash leaves it, in the middle of installing a snapshot.
        Files.move(withCopies.files().resolve("sm"), withCopies.files().resolve("sm.tmp20260101"));
        Member leader = chamber.start();
        assertThat(leader.version()).isEqualTo(SINCE + 30);
        assertThat(leader.propose(SINCE, SMALL).join()).isEqualTo(Outcome.NOT_TAKEN);
        chamber.agree(leader, 1, SMALL);
        chamber.awaitEverywhere(SINCE + 31);
        chamber.stop();

        for (Path segment : RaftFiles.list(withoutCopies.files().resolve("current"), "log_\\d.*")) {
            damage(segment);
        }
        for (Path snapshot : snapshots(withCopies)) {
            damage(snapshot);
        }
        Member withoutSnapshots = chamber.members.get(2);
        for (Path snapshot : snapshots(withoutSnapshots)) {
            Files.delete(snapshot);
        }
        chamber.members.forEach(Member::start);
        assertThat(problemOf(withoutCopies)).contains(withoutCopies.files().toString());
        assertThat(problemOf(withCopies)).contains("does not match its digest");
        assertThat(withCopies.learnt).isEmpty();
        assertThat(problemOf(withoutSnapshots)).contains("is missing");
    }

    @Test
    void aLongAbsentMemberCatchesUpFromASnapshot() throws IOException {
        chamber.members.forEach(member -> member.copies = false);
        Member leader = chamber.start();
        chamber.agree(leader, 12, LARGE);
        chamber.awaitEverywhere(SINCE + 12);
        await().until(() -> leader.copiesAsked.get() > 0);
        assertThat(snapshots(leader)).isEmpty();
        assertThat(firstLogIndex(leader)).isZero();

        Member absent = chamber.others(leader).get(0);
        absent.stop();
        chamber.members.forEach(member -> member.copies = true);
        chamber.agree(leader, 30, LARGE);
        await().until(() -> firstLogIndex(leader) > 30);

        AtomicInteger chunks = new AtomicInteger();
        chamber.tap = (to, frame) -> {
            if (frame.kind() != Kind.INSTALL_SNAPSHOT) {
                return frame;
            }
            chunks.incrementAndGet();
            return asFromWindows(frame);
        };
        absent.start();
        chamber.awaitEverywhere(SINCE + 42);
        assertThat(chunks).hasValueGreaterThan(4);
        chamber.agree(chamber.leader(), 1, SMALL);
        chamber.awaitEverywhere(SINCE + 43);

        absent.stop();
        absent.start();
        chamber.awaitEverywhere(SINCE + 43);
    }

    @Test
    void followersStillStandForElectionAfterASnapshotChunkOutOfTurn() {
        Member first = chamber.start();
        chamber.agree(first, 1, SMALL);
        chamber.awaitEverywhere(SINCE + 1);
        first.linked = false;
        InstallSnapshotRequestProto.Builder chunk = InstallSnapshotRequestProto.newBuilder()
                .setServerRequest(header(first.id))
                .setLeaderTerm(1000);
        chunk.getSnapshotChunkBuilder().setRequestId("1").setRequestIndex(5);
        for (Member follower : chamber.others(first)) {
            follower.seat.onMessage(
                    first.id, new Frame(Kind.INSTALL_SNAPSHOT, 1, chunk.build().toByteString()).encode());
        }
        chamber.agree(chamber.leader(), 1, SMALL);
    }

    @Test
    void dropsWhatIsGarbledOrNotFromTheMemberThatItNames() {
        Member leader = chamber.start();
        Member sender = chamber.others(leader).get(0);
        UUID stranger = UUID.randomUUID();
        List<Long> answered = new CopyOnWriteArrayList<>();
        chamber.tap = (to, frame) -> {
            if (frame.isAnswer() && to == sender) {
                answered.add(frame.call());
            }
            return frame;
        };

        leader.seat.onMessage(sender.id, claimToLead(1, chamber.others(leader).get(1).id));
        leader.seat.onMessage(stranger, claimToLead(2, stranger));
        leader.seat.onMessage(leader.id, claimToLead(3, leader.id));
        leader.seat.onLinkDown(stranger);
        leader.seat.onMessage(sender.id, new Frame(Kind.PING, 4, ByteString.EMPTY).encode());
        await().until(() -> answered.contains(4L));
        assertThat(answered).doesNotContain(1L, 2L, 3L);
        assertThat(leader.seat.leader()).isEqualTo(leader.id);

        Random random = new Random(1);
        for (int length = 0; length < 200; length++) {
            byte[] noise = new byte[length];
            random.nextBytes(noise);
            leader.seat.onMessage(sender.id, Bytes.of(noise));
            for (Kind kind : Kind.values()) {
                leader.seat.onMessage(sender.id, new Frame(kind, 5, ByteString.copyFrom(noise)).encode());
            }
        }
        chamber.agree(leader, 1, SMALL);
        chamber.awaitEverywhere(SINCE + 1);
    }

    @Test
    void leavingDeletesTheFilesAndTheNextCouncilStartsAfresh() throws IOException {
        Member untidy = chamber.members.get(0);
        Path forgotten = Files.createDirectories(untidy.directory.resolve(UUID.randomUUID() + "/current"));
        Path foreign = Files.createFile(untidy.directory.resolve("notes"));
        // As a crash leaves it, in the middle of the first start.
        Files.createFile(
                Files.createDirectories(untidy.files().resolve("current")).resolve("raft-meta.tmp"));
        chamber.agree(chamber.start(), 1, SMALL);
        chamber.awaitEverywhere(SINCE + 1);
        assertThat(forgotten.getParent()).doesNotExist();

        List<Path> first = chamber.members.stream().map(Member::files).toList();
        chamber.members.forEach(member -> member.seat.leave());
        chamber.formCouncil(SINCE + 1);
        for (Member member : chamber.others(untidy)) {
            member.learnt.clear();
            member.convene();
        }
        chamber.agree(chamber.leader(), 1, SMALL);
        assertThat(chamber.leader().version()).isEqualTo(SINCE + 2);
        await().untilAsserted(() -> {
            assertThat(first).noneMatch(Files::exists);
            assertThat(RaftFiles.list(untidy.directory, ".*")).containsExactly(foreign);
        });
    }

    @Test
    void aMemberThatCannotLearnOrWriteSaysSo() throws IOException {
        Member leader = chamber.start();
        chamber.agree(leader, 1, LARGE);
        chamber.awaitEverywhere(SINCE + 1);
        Member unlearning = chamber.others(leader).get(0);
        unlearning.durable = () -> CompletableFuture.failedFuture(new IOException("No space\nleft"));
        chamber.agree(leader, 1, LARGE);
        assertThat(problemOf(unlearning)).endsWith("No space left");

        // Directories stand where its next segments would go.
        Member unwriting = chamber.others(leader).get(1);
        for (int index = 0; index < 20; index++) {
            Path segment = unwriting.files().resolve("current/log_inprogress_" + index);
            if (!Files.exists(segment)) {
                Files.createDirectory(segment);
            }
        }
        List<CompletableFuture<Outcome>> outcomes =
                List.of(leader.propose(SINCE + 2, LARGE), leader.propose(SINCE + 3, LARGE));
        assertThat(problemOf(unwriting)).contains("the Raft log");
        leader.stop();
        assertThat(outcomes.get(1).join()).isNotEqualTo(Outcome.AGREED);

        unwriting.stop();
        try (FileChannel lock = FileChannel.open(unwriting.files().resolve("in_use.lock"), CREATE, WRITE)) {
            assertThat(lock.tryLock())
                    .as("the directory is free for a new start")
                    .isNotNull();
        }
    }

    @Test
    void anUnusableDirectoryIsAProblem() throws IOException {
        Member member = chamber.members.get(0);
        Files.createFile(member.directory);
        member.start();
        assertThat(problemOf(member)).contains(member.directory.toString());
        assertThat(member.seat.leads()).isFalse();
        assertThat(member.seat.leader()).isNull();
        assertThat(member.propose(SINCE, SMALL)).isCompletedWithValue(Outcome.NOT_TAKEN);
    }

    @Test
    void needsNoRatisAndNoFileUntilItConvenes() throws Exception {
        List<URL> withoutRatis = new ArrayList<>();
        for (Class<?> type : List.of(RatisConsensus.class, Consensus.class, Bytes.class)) {
            withoutRatis.add(type.getProtectionDomain().getCodeSource().getLocation());
        }
        try (URLClassLoader loader =
                new URLClassLoader(withoutRatis.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object unused = loader.loadClass(RatisConsensus.class.getName())
                    .getConstructor(Path.class)
                    .newInstance(directory.resolve("councils"));
            ((AutoCloseable) unused).close();
        }
        assertThat(directory).isEmptyDirectory();
    }

    private RaftRpcRequestProto header(UUID sender) {
        ByteString council = RaftGroupId.valueOf(chamber.council.id()).toByteString();
        return RaftRpcRequestProto.newBuilder()
                .setRequestorId(PeerIds.of(sender).toByteString())
                .setRaftGroupId(RaftGroupIdProto.newBuilder().setId(council))
                .build();
    }

    private Bytes claimToLead(long call, UUID claimant) {
        AppendEntriesRequestProto request = AppendEntriesRequestProto.newBuilder()
                .setServerRequest(header(claimant))
                .setLeaderTerm(1000)
                .build();
        return new Frame(Kind.APPEND_ENTRIES, call, request.toByteString()).encode();
    }

    private static Frame asFromWindows(Frame frame) {
        try {
            InstallSnapshotRequestProto.Builder request =
                    InstallSnapshotRequestProto.newBuilder().mergeFrom(frame.body());
            request.getSnapshotChunkBuilder()
                    .getFileChunksBuilderList()
                    .forEach(chunk -> chunk.setFilename(chunk.getFilename().replace(File.separatorChar, '\\')));
            return new Frame(frame.kind(), frame.call(), request.build().toByteString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String problemOf(Member member) {
        String problem = await().until(member.seat::problem, text -> !text.isEmpty());
        assertThat(problem).hasLineCount(1);
        return problem;
    }

    private static List<Path> snapshots(Member member) throws IOException {
        return RaftFiles.list(member.files().resolve("sm"), SNAPSHOT);
    }

    private long firstLogIndex(Member member) throws IOException {
        return new RaftFiles(member.directory, chamber.council.id()).firstLogIndex();
    }

    private static void damage(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }
}
