package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.FileChunkProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.proto.RaftProtos.TermIndexProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;

/** Has Ratis answer the other members' calls. One at a time, so that an old leader's append cannot overlap a new one's. */
final class Answers {
    private final RaftServer.Division division;
    private final RaftServer server;
    private final RaftFiles files;
    private final AtomicBoolean heardLeader = new AtomicBoolean();

    Answers(RaftServer.Division division, RaftFiles files) {
        this.division = division;
        this.server = division.getRaftServer();
        this.files = files;
    }

    /** Since this was last called. A candidate that it would vote for counts, as Ratis then waits too. */
    boolean heardLeader() {
        return heardLeader.getAndSet(false);
    }

    synchronized ByteString reply(UUID member, Kind kind, ByteString body) throws IOException {
        return switch (kind) {
            case PING -> ByteString.EMPTY;
            case REQUEST_VOTE -> vote(member, RequestVoteRequestProto.parseFrom(body));
            case APPEND_ENTRIES -> append(member, AppendEntriesRequestProto.parseFrom(body));
            case INSTALL_SNAPSHOT -> install(member, InstallSnapshotRequestProto.parseFrom(body));
            case START_ELECTION -> stand(member, StartLeaderElectionRequestProto.parseFrom(body));
            case REPLY, REFUSAL -> throw new InvalidProtocolBufferException("Not a request");
        };
    }

    private ByteString vote(UUID member, RequestVoteRequestProto request) throws IOException {
        checkSender(member, request.getServerRequest());
        RequestVoteReplyProto reply = server.requestVote(request);
        if (reply.getServerReply().getSuccess()) {
            heardLeader.set(true);
        }
        if (!request.getPreVote()) {
            files.syncVote();
        }
        return reply.toByteString();
    }

    private ByteString append(UUID member, AppendEntriesRequestProto request) throws IOException {
        checkSender(member, request.getServerRequest());
        heardLeader.set(true);
        long term = division.getInfo().getCurrentTerm();
        ByteString reply = server.appendEntries(request).toByteString();
        if (division.getInfo().getCurrentTerm() != term) {
            files.syncVote();
        }
        return reply;
    }

    private ByteString stand(UUID member, StartLeaderElectionRequestProto request) throws IOException {
        checkSender(member, request.getServerRequest());
        return server.startLeaderElection(request).toByteString();
    }

    private ByteString install(UUID member, InstallSnapshotRequestProto request) throws IOException {
        checkSender(member, request.getServerRequest());
        heardLeader.set(true);
        // Ratis would never load a snapshot that arrived while it was loading the one before.
        if (division.getRaftLog().getSnapshotIndex() > division.getInfo().getLastAppliedIndex()) {
            throw new IOException("The last snapshot is still being learnt");
        }
        if (request.getSnapshotChunk().getRequestIndex() == 0
                && request.getLeaderTerm() >= division.getInfo().getCurrentTerm()) {
            files.discardIncoming();
        }
        return server.installSnapshot(withLocalNames(request)).toByteString();
    }

    /** The sender's path has its own system's separators, and Ratis would write wherever it said. */
    private static InstallSnapshotRequestProto withLocalNames(InstallSnapshotRequestProto request) throws IOException {
        if (!request.getSnapshotChunk().getRequestId().matches("[\\p{XDigit}-]+")) {
            throw new InvalidProtocolBufferException("Not the id of a transfer");
        }
        TermIndexProto last = request.getSnapshotChunk().getTermIndex();
        String name = SimpleStateMachineStorage.getSnapshotFileName(last.getTerm(), last.getIndex());
        InstallSnapshotRequestProto.Builder local = request.toBuilder();
        for (FileChunkProto.Builder chunk : local.getSnapshotChunkBuilder().getFileChunksBuilderList()) {
            chunk.setFilename(RaftFiles.SNAPSHOTS + "/" + name);
        }
        return local.build();
    }

    private static void checkSender(UUID member, RaftRpcRequestProto header) throws InvalidProtocolBufferException {
        if (!PeerIds.names(header.getRequestorId(), member)) {
            throw new InvalidProtocolBufferException("It speaks for another member");
        }
    }
}
