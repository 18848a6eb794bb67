package io.lanner.component;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.Message;
import io.lanner.PoisonMessageException;
import io.lanner.fuzz.Subject;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A queued component's recorded calls. */
public final class CallLogSubject {
    enum Size {
        SMALL,
        LARGE
    }

    record Line(String sku, BigDecimal price, Size size) {}

    interface Shop {
        void order(UUID id, List<Line> lines);

        void note(String text, int count, Map<String, Long> tags);

        void remind(Instant at, Duration every);

        void close();
    }

    private static final QueuedComponent<Shop> SHOP = QueuedComponent.of(Shop.class, "shop");

    private CallLogSubject() {}

    public static Subject subject() {
        return Subject.ofBytes(
                "CallLog",
                CallLogSubject::plays,
                Subject.utf8(
                        """
                        ["shop",["order(UUID,List)","0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90",
                        [{"sku":"pen","price":1.50,"size":"SMALL"},null]],["close()"]]""",
                        "[\"shop\",[\"note(String,int,Map)\",\"é\\n\",-1,{\"a\":2}]]",
                        "[\"shop\",[\"remind(Instant,Duration)\",\"2024-02-29T12:00:01.5Z\",\"PT5M\"]]"));
    }

    private static boolean plays(byte[] body) {
        boolean named = CallLog.componentOf(message(body)).isPresent();
        List<CallLog.Call> calls;
        try {
            calls = CallLog.read(message(body), SHOP);
        } catch (PoisonMessageException e) {
            return refused(e);
        }
        claim(named, "calls name their component");
        CallLog log = new CallLog("shop");
        calls.forEach(call -> log.add(call.operation(), call.arguments().toArray()));
        same(
                calls,
                log.finish().map(again -> CallLog.read(message(again), SHOP)).orElse(List.of()));
        return true;
    }

    private static Message message(byte[] body) {
        return Message.builder().body(body).contentType(CallLog.CONTENT_TYPE).build();
    }
}
