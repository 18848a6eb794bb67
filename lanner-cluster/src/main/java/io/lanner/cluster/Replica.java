package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus.Clerk;
import io.lanner.engine.link.Consensus.Council;
import io.lanner.engine.link.Consensus.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.jspecify.annotations.Nullable;

/** One Ratis server, joined to the clerk. */
final class Replica implements Closeable {
    private static final long WATCH_MS = 500;

    /** Within two seconds or so, a member that hears no leader asks for votes. */
    private static final long SILENT_CANDIDATE_MS = 10_000;

    private static final long SILENT_FOLLOWER_MS = 5000;

    private final CouncilFiles files;
    private final Halt halt;
    private final Calls calls;
    private final LinkRpc rpc;
    private final RaftServer server;
    private final RaftServer.Division division;
    private final Requests requests;
    private final Proposals proposals;

    Replica(Council council, UUID self, Clerk clerk, CouncilFiles files, int snapshotEntries, Halt halt)
            throws IOException {
        this.files = files;
        this.halt = halt;
        RaftGroup group = RaftGroup.valueOf(
                RaftGroupId.valueOf(council.id()),
                council.members().stream()
                        .map(member ->
                                RaftPeer.newBuilder().setId(PeerIds.of(member)).build())
                        .toList());
        AgreedVersion machine = new AgreedVersion(council.since(), clerk, files, halt);
        calls = new Calls(council.members(), self, clerk);
        rpc = new LinkRpc(calls, files, this::holdsOffice);
        server = RaftServer.newBuilder()
                .setServerId(PeerIds.of(self))
                .setGroup(group)
                .setStateMachine(machine)
                .setOption(RaftStorage.StartupOption.RECOVER)
                .setProperties(Tuning.properties(files.parent(), snapshotEntries))
                .setParameters(LinkRpcType.parameters(rpc))
                .build();
        try {
            division = server.getDivision(group.getGroupId());
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
        requests = new Requests(division, clerk, files, halt);
        proposals = new Proposals(division, this::leads);
    }

    void start() throws IOException {
        server.start();
    }

    /**
     * Returns when the seat halts, or needs a new replica. Ratis tells nobody of some of its failures, so this looks for
     * them. One is that a follower never stands for election again once it has thrown in the middle of a request.
     */
    void watch() {
        long silentMs = 0;
        while (!halt.comesWithin(WATCH_MS)) {
            DivisionInfo info = division.getInfo();
            boolean asked = rpc.askedForVotes();
            boolean led = requests.heardLeader();
            silentMs = asked || led || info.isLeader() ? 0 : silentMs + WATCH_MS;
            if (!info.isAlive() || !division.getRaftLog().isOpened()) {
                halt.fail("Cannot read or write the council's log in " + files.root());
            } else if (info.isCandidate() && silentMs >= SILENT_CANDIDATE_MS) {
                halt.fail("Cannot record a vote in " + files.root());
            } else if (info.isFollower() && silentMs >= SILENT_FOLLOWER_MS) {
                return;
            }
        }
    }

    void propose(Entry entry, Consumer<Outcome> then) {
        proposals.propose(entry, then);
    }

    void onMessage(UUID member, Bytes message) {
        Frame frame = Frame.decode(message);
        if (frame == null || !calls.isPeer(member)) {
            return;
        }
        calls.onFrame(member, frame);
        if (!frame.isAnswer()) {
            requests.serve(member, frame);
        }
    }

    void onLinkDown(UUID member) {
        calls.onLinkDown(member);
    }

    /**
     * A leader is ready once its first entry is applied, and so all earlier ones are learnt. Ratis misses the loss of
     * its majority for as long as proposals keep coming, so that is checked here.
     */
    boolean leads() {
        return !halt.isSet() && division.getInfo().isLeaderReady() && calls.majorityReplies();
    }

    private boolean holdsOffice() {
        return !halt.isSet() && division.getInfo().isLeader();
    }

    @Nullable
    UUID leader() {
        RaftPeerId leader = division.getInfo().getLeaderId();
        return leader == null ? null : PeerIds.member(leader);
    }

    @Override
    public void close() throws IOException {
        calls.close();
        proposals.close();
        requests.close();
        if (!halt.problem().isEmpty()) {
            // Ratis may be about to close itself over the same fault, and spins for ever if this gets in first.
            Threads.pause(WATCH_MS);
        }
        server.close();
    }
}
