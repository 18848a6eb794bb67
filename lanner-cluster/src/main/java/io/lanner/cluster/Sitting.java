package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** One Ratis server of a replica, over its wires: the calls that it makes and answers, and the changes of members and of leader. */
final class Sitting implements Carrier, Closeable {
    private static final long APPEND_MS = 5000;
    private static final long CALL_MS = 1500;
    private static final long TRANSFER_MS = 2000;
    private static final int HEAD_BYTES = 4 * Long.BYTES;

    final RaftNode node;
    final AgreedBatches agreed;

    private final System.Logger log = System.getLogger(Replica.class.getName());
    private final Wires wires;
    private final Roll roll;
    private final ClientId client = ClientId.randomId();
    private final AtomicLong calls = new AtomicLong();

    /** One that was not there at the founding knows no member, and so has no vote, until the leader has taken it in. */
    Sitting(Charter charter, RaftFiles files, Wires wires, Roll roll, Halt halt) throws IOException {
        this.wires = wires;
        this.roll = roll;
        files.prepare();
        List<Fellow> founders = charter.founders().contains(roll.self) ? charter.founders() : List.of();
        RaftGroup group = RaftGroup.valueOf(
                RaftGroupId.valueOf(charter.group()),
                founders.stream().map(Fellow::toPeer).toList());
        agreed = new AgreedBatches(files, halt);
        node = new RaftNode(roll.self.id(), group, agreed, Tuning.ofReplicas(files.parent()), this);
    }

    /** Each call names both ends, since whoever has an address now may not be the member that had it. */
    @Override
    public ByteString call(UUID member, Kind kind, ByteString request) throws IOException {
        String address = roll.addressOf(member, node);
        if (address == null) {
            throw new IOException(member + " is no replica");
        }
        ByteString head =
                Wire.bytesOf(new Encoder(HEAD_BYTES).putUuid(roll.self.id()).putUuid(member));
        return wires.call(address, kind.code, head.concat(request), kind == Kind.APPEND_ENTRIES ? APPEND_MS : CALL_MS)
                .body();
    }

    @Override
    public void reach(UUID member) throws IOException {
        call(member, Kind.PING, ByteString.EMPTY);
    }

    ByteString answer(Wire.Received call) throws IOException {
        Decoder head = new Decoder(Bytes.of(call.body().substring(0, HEAD_BYTES).toByteArray()));
        UUID caller = head.getUuid();
        if (!head.getUuid().equals(roll.self.id())) {
            throw new IOException("another replica has that address now");
        }
        return node.answers.reply(caller, Frame.kindOf(call.kind()), call.body().substring(HEAD_BYTES));
    }

    /** Starts the change, unless one is under way. The newcomer asks until it is in. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void admit(Fellow newcomer, List<String> listed) throws IOException {
        if (!node.leads()) {
            return;
        }
        List<RaftPeer> peers =
                roll.admit(newcomer, listed).stream().map(Fellow::toPeer).toList();
        node.division
                .getRaftServer()
                .setConfigurationAsync(new SetConfigurationRequest(
                        client, node.division.getId(), groupId(), calls.incrementAndGet(), peers))
                .thenAccept(reply -> {
                    if (reply.isSuccess()) {
                        log.log(Level.INFO, "The replica at " + newcomer.address() + " has joined");
                    }
                });
    }

    /** Returns when it has, or could not. */
    void transferLeadTo(Fellow heir) throws IOException {
        node.division
                .getRaftServer()
                .transferLeadershipAsync(new TransferLeadershipRequest(
                        client,
                        node.division.getId(),
                        groupId(),
                        calls.incrementAndGet(),
                        PeerIds.of(heir.id()),
                        TRANSFER_MS))
                .handle((reply, failure) -> true)
                .completeOnTimeout(false, TRANSFER_MS, TimeUnit.MILLISECONDS)
                .join();
    }

    /** Lets go of the entries that nobody needs. */
    @SuppressWarnings("FutureReturnValueIgnored") // If the disk is at fault, the log reports it.
    void purge(long checkpoint, long bytesForOthers) throws IOException {
        TermIndex last =
                agreed.retention.advance(Math.min(checkpoint, roll.heldByMost()), roll.slowest(), bytesForOthers);
        if (last != null && agreed.saveSnapshot(last, 0, List.of())) {
            node.division.getRaftLog().purge(last.getIndex());
        }
    }

    private RaftGroupId groupId() {
        return node.division.getMemberId().getGroupId();
    }

    @Override
    public void close() throws IOException {
        node.close();
    }
}
