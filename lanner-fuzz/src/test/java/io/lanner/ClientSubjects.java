package io.lanner;

import static io.lanner.fuzz.Claims.same;

import io.lanner.core.wire.LookupIds;
import io.lanner.fuzz.RoundTrip;
import io.lanner.fuzz.Subject;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the client stores with the queue manager, which does not read it. */
public final class ClientSubjects {
    private ClientSubjects() {}

    public static List<Subject> all() {
        Rule run = Rule.when("priority >= 5", new Action.Run(List.of("ship", "--now")));
        Rule post = Rule.when("header:a contains b", new Action.Webhook(URI.create("https://shop.example/a?b")));
        Place.Stored place = new Place.Stored(Collections.nCopies(LookupIds.PRIORITIES, 5L), Map.of(3L, 1, 4L, 0));
        return List.of(
                Subject.ofBytes(
                        "TriggerEncoding",
                        new RoundTrip<>(TriggerEncoding::decode, TriggerEncoding::encode),
                        () -> Stream.of(
                                        Trigger.of("ship", "orders", run, post),
                                        Trigger.of("é", "hub/b;c", post).withProcessing(Trigger.Processing.PEEK))
                                .map(trigger -> TriggerEncoding.encode(trigger).toArray())),
                Subject.ofBytes(
                        "Place",
                        new RoundTrip<>(Place.Stored::decode, stored -> {
                            same(LookupIds.PRIORITIES, stored.passed().size());
                            return stored.encode();
                        }),
                        () -> Stream.of(place.encode().toArray())),
                Subject.ofText("BranchId", ClientSubjects::branch, "131077:00ff:0a", "-1::"));
    }

    private static boolean branch(String text) {
        Optional<BranchId> id = BranchId.parse(text);
        id.ifPresent(parsed -> same(text, BranchId.of(parsed).toString()));
        return id.isPresent();
    }
}
