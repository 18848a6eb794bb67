package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SearchTest extends WithSite {
    private static final String SEARCH = "/api/search?queue=q";

    private List<String> labels(String target) throws Exception {
        return labelsOf(site.get(target).expect(200).json());
    }

    private static List<String> labelsOf(JsonNode page) {
        return page.get("messages")
                .valueStream()
                .map(message -> message.get("label").asString())
                .toList();
    }

    @Test
    void pagesTurnBothWaysAcrossPrioritiesAndChangeNothing() throws Exception {
        IntStream.range(0, 7)
                .forEach(n -> queue.send(
                        queue.builder("x").label("m" + n).priority(7 - n / 2).build()));

        JsonNode first = site.get(SEARCH + "&limit=3").json();
        JsonNode second = site.get(
                        SEARCH + "&limit=3&after=" + first.get("next").asString())
                .json();
        JsonNode last = site.get(SEARCH + "&limit=3&before=end").json();

        assertThat(labelsOf(first)).containsExactly("m0", "m1", "m2");
        assertThat(labelsOf(second)).containsExactly("m3", "m4", "m5");
        assertThat(labelsOf(last)).containsExactly("m4", "m5", "m6");
        assertThat(List.of(first.get("previous"), last.get("next"))).allMatch(JsonNode::isNull);
        assertThat(labels(SEARCH + "&limit=3&before=" + second.get("previous").asString()))
                .isEqualTo(labelsOf(first));
        assertThat(queue.browse().map(Message::deliveryCount)).hasSize(7).containsOnly(1);
        site.get(SEARCH + "&before=end&label=m1").refused(400, ErrorCode.INVALID_PARAMETER);
    }

    @Test
    void eachFilterFindsItsMessage() throws Exception {
        queue.send("nothing", "other");
        MessageId id = queue.send(queue.builder("the Needle")
                .label("Refund 7")
                .correlationId("Basket-9")
                .header("till", "North")
                .appSpecific(5)
                .build());
        String typedId = id.toString().replace('\\', '/');

        for (String filter : List.of(
                "id=" + typedId,
                "labelContains=REFUND",
                "bodyContains=Needle",
                "property=appSpecific=5",
                "header=till=North",
                "contains=refund",
                "contains=basket",
                "contains=north",
                "contains=Needle",
                "contains=" + typedId)) {
            assertThat(labels(SEARCH + "&" + filter)).as(filter).containsExactly("Refund 7");
        }
        assertThat(site.get(SEARCH + "&property=colour=red").refused(400, ErrorCode.INVALID_PARAMETER))
                .contains("sourceMachine");
    }

    @Test
    void aViewHasOnlyTheStartOfALargeBodyAndAPageNoneOfIt() throws Exception {
        byte[] body = noise(3 << 20);
        queue.send(body);
        JsonNode listed = site.get(SEARCH).json().at("/messages/0");

        JsonNode view = site.get("/api/message/view?queue=q&lookupId="
                        + listed.get("lookupId").asString())
                .json();

        assertThat(listed.get("preview").isNull()).isTrue();
        assertThat(view.get("bodySize").asInt()).isEqualTo(body.length);
        assertThat(view.get("bodyBase64").binaryValue()).isEqualTo(Arrays.copyOf(body, 1 << 20));
        site.get("/api/message/view?queue=q&lookupId=1").refused(404, ErrorCode.MESSAGE_NOT_FOUND);
    }

    @Test
    void aTallyGroupsByReasonAStretchAtATime() throws Exception {
        for (String reason : List.of("a", "b", "a")) {
            queue.send("x");
            site.manager.inTransaction(tx -> queue.reject(queue.receive(tx), reason, tx));
        }

        JsonNode stretch = site.get("/api/tally?queue=./deadletter$&examine=2").json();
        JsonNode rest = site.get("/api/tally?queue=./deadletter$&after="
                        + stretch.get("next").asString())
                .json();

        assertThat(stretch.findValuesAsString("reason")).containsExactly("a", "b");
        assertThat(rest.at("/groups/0").toString())
                .isEqualTo(
                        "{\"count\":1,\"destination\":\"./private$/q\",\"acknowledgment\":\"RECEIVE_REJECTED\",\"reason\":\"a\"}");
        assertThat(rest.get("next").isNull()).isTrue();
    }
}
