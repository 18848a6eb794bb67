package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import org.junit.jupiter.api.Test;

class PlacesTest extends WithSite {
    private static final String PEEK = "/api/message?queue=q&";

    @Test
    void aCursorMeetsEachMessageOnceEvenOneThatArrivesAheadOfIt() throws Exception {
        queue.send("a");
        queue.send("b");
        Site.Answer at = site.get(PEEK + "cursor=start");
        queue.send(Message.builder().body("urgent").priority(7).build());
        for (String expected : new String[] {"a", "b", "urgent"}) {
            assertThat(at.text()).isEqualTo(expected);
            at = site.get(PEEK + "cursor=" + at.header("Lanner-Cursor"));
        }
        at.refused(404, ErrorCode.MESSAGE_NOT_FOUND);
        site.get(PEEK + "cursor=8-0-0-0-0-0-0-0-0").refused(400, ErrorCode.INVALID_PARAMETER);
    }

    @Test
    void fromAndUpToFindTheNeighboursOfALookupId() throws Exception {
        queue.send("a");
        queue.send("b");
        long last = Long.parseLong(site.get(PEEK + "upTo=" + Long.MAX_VALUE).header("Lanner-Lookup-Id"));
        assertThat(site.get(PEEK + "upTo=" + (last - 1)).text()).isEqualTo("a");
        assertThat(site.post(RECEIVE + "&from=" + last).text()).isEqualTo("b");
    }

    @Test
    void aDestinationIsCheckedWithoutASend() throws Exception {
        site.get("/api/destination?queue=q").expect(204);
        site.get("/api/destination?queue=missing").refused(404, ErrorCode.QUEUE_NOT_FOUND);
        assertThat(queue.info().count()).isZero();
    }
}
