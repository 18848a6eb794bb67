package io.lanner.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/** One Ratis server, with one group. */
final class RaftNode implements Closeable {
    static final long WATCH_MS = 500;

    /** Within two seconds or so, a member that hears no leader asks for votes. */
    private static final long SILENT_CANDIDATE_MS = 10_000;

    private static final long SILENT_FOLLOWER_MS = 5000;
    private static final long LONGEST_CLOSE_MS = 10_000;

    /** Held here, since a logger that is collected forgets its level. */
    private static final Logger RATIS_LOG = Logger.getLogger("org.apache.ratis");

    final RaftServer.Division division;
    final Answers answers;

    private final RaftFiles files;
    private final Halt halt;
    private final LinkRpc rpc;
    private final RaftServer server;
    private long silentMs;
    private boolean wasMember = true;

    RaftNode(UUID self, RaftGroup group, SnapshotMachine machine, RaftProperties properties, Carrier carrier)
            throws IOException {
        // Ratis reports every election and absent peer, some as errors. A level that the operator has set stays.
        if (RATIS_LOG.getLevel() == null) {
            RATIS_LOG.setLevel(Level.OFF);
        }
        this.files = machine.files;
        this.halt = machine.halt;
        rpc = new LinkRpc(carrier, files, this::holdsOffice);
        server = RaftServer.newBuilder()
                .setServerId(PeerIds.of(self))
                .setGroup(group)
                .setStateMachine(machine)
                .setOption(RaftStorage.StartupOption.RECOVER)
                .setProperties(properties)
                .setParameters(LinkRpcType.parameters(rpc))
                .build();
        try {
            division = server.getDivision(group.getGroupId());
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
        answers = new Answers(division, files);
    }

    void start() throws IOException {
        server.start();
    }

    /**
     * To be called every {@link #WATCH_MS}. Ratis tells nobody of some of its failures, so this looks for them, and halts. It returns false for
     * one that a new server mends: a follower never stands for election again once it has thrown in the middle of a request.
     */
    boolean watch() {
        DivisionInfo info = division.getInfo();
        boolean asked = rpc.askedForVotes();
        boolean led = answers.heardLeader();
        boolean member = division.getRaftConf().getPeer(division.getId()) != null;
        silentMs = asked || led || info.isLeader() || !member ? 0 : silentMs + WATCH_MS;
        boolean joining = !member || !wasMember;
        wasMember = member;
        if (!info.isAlive() && joining) {
            return false; // Ratis closes a newcomer whose leader falls silent before the entry that admits it has come.
        } else if (!info.isAlive() || !division.getRaftLog().isOpened()) {
            halt.fail("Cannot read or write the Raft log in " + files.root());
        } else if (info.isCandidate() && silentMs >= SILENT_CANDIDATE_MS) {
            halt.fail("Cannot record a vote in " + files.root());
        }
        return !info.isFollower() || silentMs < SILENT_FOLLOWER_MS;
    }

    private boolean holdsOffice() {
        return !halt.isSet() && division.getInfo().isLeader();
    }

    /** Whether it leads, and has applied all that earlier leaders agreed. */
    boolean leads() {
        return !halt.isSet() && division.getInfo().isLeaderReady();
    }

    @Nullable
    UUID leader() {
        RaftPeerId leader = division.getInfo().getLeaderId();
        return leader == null ? null : PeerIds.member(leader);
    }

    RaftClientRequest write(ClientId client, long number, byte[] entry) {
        return RaftClientRequest.newBuilder()
                .setClientId(client)
                .setCallId(number)
                .setServerId(division.getId())
                .setGroupId(division.getMemberId().getGroupId())
                .setType(RaftClientRequest.writeRequestType())
                .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(entry)))
                .build();
    }

    @Override
    public void close() throws IOException {
        if (!halt.problem().isEmpty()) {
            // Ratis may be about to close itself over the same fault, and spins for ever if this gets in first.
            Threads.pause(WATCH_MS);
        }
        server.close();
        // If Ratis began to close first, it is still at it, and has the directory's lock and the log's last file.
        for (long waitedMs = 0;
                waitedMs < LONGEST_CLOSE_MS && division.getInfo().getLifeCycleState() == LifeCycle.State.CLOSING;
                waitedMs += WATCH_MS) {
            Threads.pause(WATCH_MS);
        }
    }
}
