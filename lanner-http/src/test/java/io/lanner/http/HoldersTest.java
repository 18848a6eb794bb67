package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HoldersTest extends WithSite {
    private static String open(Wire wire, String query) throws IOException {
        return wire.ask("POST /api/holder" + query).head().replaceAll("(?s).*Lanner-Holder: (\\S+).*", "$1");
    }

    @Test
    void aLeaseLastsAsLongAsItsHolderAndNoLonger() throws Exception {
        queue.send("a");
        String holder;
        try (Wire wire = site.dial()) {
            holder = open(wire, "");
            site.post(RECEIVE + "&lease=1ms&holder=" + holder).expect(200);
            site.post(RECEIVE + "&timeout=100ms").expect(204);
        }
        assertThat(site.post(RECEIVE + "&timeout=20s").expect(200).text()).isEqualTo("a");
        site.post(RECEIVE + "&holder=" + holder).refused(410, ErrorCode.INVALID_HANDLE);
    }

    @Test
    void anExclusiveHolderShutsOtherReceiversOutUntilItIsClosed() throws Exception {
        queue.send("a");
        try (Wire wire = site.dial()) {
            String holder = open(wire, "?exclusive=q");
            site.post(RECEIVE).refused(409, ErrorCode.SHARING_VIOLATION);
            site.post("/api/holder?exclusive=q").refused(409, ErrorCode.SHARING_VIOLATION);
            site.post("/api/receive?queue=other&exclusive=" + holder).refused(400, ErrorCode.INVALID_PARAMETER);
            site.post(RECEIVE + "&exclusive=" + holder).expect(200);
            site.call("DELETE", "/api/holder?holder=" + holder, "").expect(204);
            site.post(RECEIVE).expect(204);
        }
    }

    @Test
    void aLeaseThatItsClientNamedCanBeGivenUpBeforeOrAfterItIsGranted() throws Exception {
        String early = UUID.randomUUID().toString();
        String late = UUID.randomUUID().toString();
        try (Wire waiting = site.dial()) {
            waiting.ask("POST " + RECEIVE + "&timeout=20s&leaseId=" + early);
            assertThat(settle(early, "abort").expect(410).at("/outcome")).isEqualTo("UNKNOWN");
            queue.send("a");
            assertThat(waiting.answer()).startsWith("HTTP/1.1 409");
        }
        assertThat(site.post(RECEIVE + "&leaseId=" + late).lease()).isEqualTo(late);
        site.post(RECEIVE + "&leaseId=" + late).refused(409, ErrorCode.NAME_TAKEN);
        settle(late, "abort").expect(204);
        assertThat(site.post(RECEIVE).text()).isEqualTo("a");
    }
}
