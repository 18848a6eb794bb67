package io.lanner.cluster;

import java.util.UUID;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** Ratis knows a member by the text of its id. */
final class PeerIds {
    private PeerIds() {}

    static RaftPeerId of(UUID member) {
        return RaftPeerId.valueOf(member.toString());
    }

    static UUID member(RaftPeerId peer) {
        return UUID.fromString(peer.toString());
    }

    static UUID member(ByteString peer) {
        return UUID.fromString(peer.toStringUtf8());
    }

    static boolean names(ByteString peer, UUID member) {
        return of(member).toByteString().equals(peer);
    }
}
