package io.lanner.amqp.message;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.jspecify.annotations.Nullable;

/** The decoded sections that come before a message's body. Those that it lacks are empty. */
final class Sections {
    Header header = new Header();
    Map<Symbol, Object> annotations = Map.of();
    Properties properties = new Properties();
    Map<String, Object> application = Map.of();

    void add(@Nullable Object section) {
        if (section instanceof Header found) {
            header = found;
        } else if (section instanceof Properties found) {
            properties = found;
        } else if (section instanceof MessageAnnotations found && found.getValue() != null) {
            annotations = found.getValue();
        } else if (section instanceof ApplicationProperties found && found.getValue() != null) {
            application = found.getValue();
        }
    }

    /** Stops at the body, and returns the rest. */
    Bytes addAll(Bytes encoded, Codec codec) {
        Bytes rest = encoded;
        for (SectionHead head; (head = SectionHead.of(rest)) != null && !head.isBody(); ) {
            Decoder in = new Decoder(rest);
            add(codec.decode(in.getRaw((int) Math.min(Integer.MAX_VALUE, head.headBytes() + head.contentBytes()))));
            rest = in.getRest();
        }
        return rest;
    }
}
