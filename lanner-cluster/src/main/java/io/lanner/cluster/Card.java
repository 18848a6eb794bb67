package io.lanner.cluster;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/**
 * How programs reach one replica.
 *
 * @param clientAddress its native port, as {@code host:port}
 * @param httpUrl without a path; empty if it has no HTTP
 * @param certificate what it shows them, in PEM; empty if it has no TLS
 */
public record Card(String clientAddress, String httpUrl, String certificate) {
    void encode(Encoder out) {
        out.putString(clientAddress).putString(httpUrl).putString(certificate);
    }

    static Card decode(Decoder in) {
        return new Card(in.getString(), in.getString(), in.getString());
    }
}
