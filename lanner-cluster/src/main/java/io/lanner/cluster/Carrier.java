package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import java.io.IOException;
import java.util.UUID;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** Takes Ratis's calls to the other members. A failure is never an InterruptedIOException but for an interrupt: Ratis would give up. */
interface Carrier {
    ByteString call(UUID member, Kind kind, ByteString request) throws IOException;

    /** Fails, after a moment, if the member does not answer. */
    void reach(UUID member) throws IOException;
}
