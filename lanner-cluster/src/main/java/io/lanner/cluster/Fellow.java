package io.lanner.cluster;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.UUID;
import org.apache.ratis.protocol.RaftPeer;

/** A member of the group. One that has lost its disk comes back under a new id, so it can never vote twice, or deny what it had kept. */
record Fellow(UUID id, String address) {
    static Fellow of(RaftPeer peer) {
        return new Fellow(PeerIds.member(peer.getId()), peer.getAddress());
    }

    RaftPeer toPeer() {
        return RaftPeer.newBuilder().setId(PeerIds.of(id)).setAddress(address).build();
    }

    void encode(Encoder out) {
        out.putUuid(id).putString(address);
    }

    static Fellow decode(Decoder in) {
        return new Fellow(in.getUuid(), in.getString());
    }
}
