package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcReplyProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.MessageLite;
import org.jspecify.annotations.Nullable;

/** Ratis's outgoing calls, which a {@link Carrier} takes. It has no port, and no connections to manage. */
final class LinkRpc implements RaftServerRpc {
    private static final long RETRY_MS = 100;

    private final Carrier calls;
    private final RaftFiles files;
    private final BooleanSupplier holdsOffice;
    private final AtomicBoolean askedForVotes = new AtomicBoolean();

    LinkRpc(Carrier calls, RaftFiles files, BooleanSupplier holdsOffice) {
        this.calls = calls;
        this.files = files;
        this.holdsOffice = holdsOffice;
    }

    /** Since this was last called. */
    boolean askedForVotes() {
        return askedForVotes.getAndSet(false);
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        askedForVotes.set(true);
        if (!request.getPreVote()) {
            files.syncVote();
        }
        RaftRpcRequestProto header = request.getServerRequest();
        RequestVoteReplyProto reply = RequestVoteReplyProto.parseFrom(call(Kind.REQUEST_VOTE, header, request));
        checkReplier(header, reply.getServerReply());
        return reply;
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        RaftRpcRequestProto header = request.getServerRequest();
        AppendEntriesReplyProto reply = AppendEntriesReplyProto.parseFrom(call(Kind.APPEND_ENTRIES, header, request));
        checkReplier(header, reply.getServerReply());
        return reply;
    }

    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        RaftRpcRequestProto header = request.getServerRequest();
        InstallSnapshotReplyProto reply =
                InstallSnapshotReplyProto.parseFrom(call(Kind.INSTALL_SNAPSHOT, header, request));
        checkReplier(header, reply.getServerReply());
        return reply;
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        RaftRpcRequestProto header = request.getServerRequest();
        StartLeaderElectionReplyProto reply =
                StartLeaderElectionReplyProto.parseFrom(call(Kind.START_ELECTION, header, request));
        checkReplier(header, reply.getServerReply());
        return reply;
    }

    private ByteString call(Kind kind, RaftRpcRequestProto header, MessageLite request) throws IOException {
        return calls.call(PeerIds.member(header.getReplyId()), kind, request.toByteString());
    }

    /** Ratis counts votes by the names in them. */
    private static void checkReplier(RaftRpcRequestProto request, RaftRpcReplyProto reply) throws IOException {
        if (!reply.getReplyId().equals(request.getReplyId())) {
            throw new IOException("The reply is not from the member that was asked");
        }
    }

    /**
     * Holds the thread that serves a follower until that follower answers. Ratis would retry a snapshot without a pause,
     * and leave its file open each time.
     */
    @Override
    public void handleException(RaftPeerId follower, Exception failure, boolean reconnect) {
        UUID member = PeerIds.member(follower);
        while (Threads.pause(RETRY_MS) && holdsOffice.getAsBoolean()) {
            if (answers(member)) {
                return;
            }
        }
    }

    private boolean answers(UUID member) {
        try {
            calls.reach(member);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public RpcType getRpcType() {
        return new LinkRpcType();
    }

    @Override
    public @Nullable InetSocketAddress getInetSocketAddress() {
        return null;
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> peers) {}

    @Override
    public void start() {}

    @Override
    public void close() {}
}
