package io.lanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The queue manager stores these without reading them, so any client may have written them. */
class StoredEncodingsTest {
    @Test
    void aWebhookWithoutAUrlIsGarbled() {
        Trigger trigger = Trigger.of("t", "q", Rule.always(new Action.Webhook(URI.create("http://a/b"))));
        String stored = new String(TriggerEncoding.encode(trigger).toArray(), ISO_8859_1);
        Bytes garbled = Bytes.of(stored.replace("a/b", "a/[").getBytes(ISO_8859_1));
        assertThatThrownBy(() -> TriggerEncoding.decode(garbled)).isInstanceOf(MessageQueueException.class);
    }

    @Test
    void aPlaceWithoutEveryPriorityIsGarbled() {
        Bytes garbled = new Place.Stored(List.of(1L), Map.of()).encode();
        assertThatThrownBy(() -> Place.Stored.decode(garbled)).isInstanceOf(MessageQueueException.class);
    }

    @Test
    void anXidIsReadOnlyAsItIsWritten() {
        assertThat(BranchId.parse("-1:00:ff")).isPresent();
        assertThat(List.of("-0::", "07::", "4294967297::"))
                .allMatch(text -> BranchId.parse(text).isEmpty());
    }
}
