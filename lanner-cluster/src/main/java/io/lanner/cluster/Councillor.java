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
import org.jspecify.annotations.Nullable;

/** One Ratis server, joined to the clerk. */
final class Councillor implements Closeable {
    private final Halt halt;
    private final Calls calls;
    private final RaftNode node;
    private final Requests requests;
    private final Proposals proposals;

    Councillor(Council council, UUID self, Clerk clerk, RaftFiles files, int snapshotEntries, Halt halt)
            throws IOException {
        this.halt = halt;
        RaftGroup group = RaftGroup.valueOf(
                RaftGroupId.valueOf(council.id()),
                council.members().stream()
                        .map(member ->
                                RaftPeer.newBuilder().setId(PeerIds.of(member)).build())
                        .toList());
        calls = new Calls(council.members(), self, clerk);
        node = new RaftNode(
                self,
                group,
                new AgreedVersion(council.since(), clerk, files, halt),
                Tuning.ofCouncil(files.parent(), snapshotEntries),
                calls);
        requests = new Requests(node.answers, clerk, halt);
        proposals = new Proposals(node, this::leads);
    }

    void start() throws IOException {
        node.start();
    }

    /** Returns when the seat halts, or needs a new councillor. */
    void watch() {
        boolean sound = true;
        while (sound && !halt.comesWithin(RaftNode.WATCH_MS)) {
            sound = node.watch();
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

    /** Ratis misses the loss of its majority for as long as proposals keep coming, so that is checked here. */
    boolean leads() {
        return node.leads() && calls.majorityReplies();
    }

    @Nullable
    UUID leader() {
        return node.leader();
    }

    @Override
    public void close() throws IOException {
        calls.close();
        proposals.close();
        requests.close();
        node.close();
    }
}
