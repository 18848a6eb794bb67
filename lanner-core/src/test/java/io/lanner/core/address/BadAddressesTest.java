package io.lanner.core.address;

import static io.lanner.core.address.GoodAddressesTest.GUID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BadAddressesTest {
    record Row(String text, String complaint) {
        @Override
        public String toString() {
            return Quoting.quote(text); // Test reports are XML, which cannot hold control characters.
        }
    }

    static List<Row> paths() {
        return List.of(
                new Row("", "address is empty"),
                new Row("./private$/", "queue name is empty"),
                new Row("/orders", "machine name is empty"),
                new Row("orders;", "subqueue name is empty"),
                new Row("q".repeat(125), "limit is 124"),
                new Row("📦".repeat(63), "limit is 124"),
                new Row("q;" + "s".repeat(33), "limit is 32"),
                new Row("m".repeat(257) + "/q", "limit is 256"),
                new Row("q".repeat(1_000_000), "limit is 16384"),
                new Row("a+b", "contains '+'"),
                new Row("a,b", "contains ','"),
                new Row("a\"b", "contains '\"'"),
                new Row("a;b;c", "contains ';'"),
                new Row("a" + (char) 0x37E + "b", "contains"),
                new Row("a\r\nb", "unprintable '\\u000d'"),
                new Row("a" + (char) 0x85, "unprintable"),
                new Row("a" + (char) 0xD83D, "unprintable '\\ud83d'"),
                new Row(" orders", "white space"),
                new Row("orders;poison" + (char) 0xA0, "white space"),
                new Row("deadletter$", "write ./deadletter$"),
                new Row("./private$/journal$", "reserved"),
                new Row("./private$", "reserved"),
                new Row("./journal$;poison", "reserved"),
                new Row("./journal$/journal$", "reserved"),
                new Row("./q;poison/journal$", "no journal"),
                new Row("./q;journal/journal$", "reserved"),
                new Row("./private/orders", "only /journal$ may follow"),
                new Row("my host/q", "machine name contains ' '"),
                new Row("../q", "dot with no name"),
                new Row(".:1801/q", "takes no port"),
                new Row("host:0/q", "port"),
                new Row("host:65536/q", "port"),
                new Row("host:+1/q", "port"),
                new Row("host:99999999999/q", "port"),
                new Row("10.0.0.256/q", "not an IPv4"),
                new Row("10.0.0.07/q", "not an IPv4"),
                new Row("::1/q", "no brackets"),
                new Row("[host]/q", "must enclose"),
                new Row("[::1]1801/q", "only a port"),
                new Row("[1::2::3]/q", "not an IPv6"),
                new Row("[1:2:3:4:5:6:7]/q", "not an IPv6"),
                new Row("http://host/msmq/q", "needs DIRECT="),
                new Row("Label:", "label is empty"),
                new Row("Label:" + "l".repeat(125), "limit is 124"));
    }

    static List<Row> formatNames() {
        return List.of(
                new Row("FormatName:", "starts with none of"),
                new Row("FormatName:./private$/orders", "starts with none of"),
                new Row("DIRECT=orders", "protocol"),
                new Row("DIRECT=IPX:1:2\\q", "protocol"),
                new Row("DIRECT=OS:orders", "both a machine and a queue"),
                new Row("DIRECT=OS:private$\\orders", "machine name contains '$'"),
                new Row("DIRECT=OS:h\\a+b", "contains '+'"),
                new Row("DIRECT=OS:h\\SYSTEM$", "must end in"),
                new Row("DIRECT=HTTP://h/q", "/msmq/"),
                new Row("DIRECT=HTTP://me@h/msmq/q", "user name"),
                new Row("DIRECT=HTTP://h/msmq/q?x", "query"),
                new Row("DIRECT=HTTP://h/msmq/a b", "%20"),
                new Row("DIRECT=HTTP://h/msmq/a%2Fb", "contains '/'"),
                new Row("DIRECT=HTTP://h/msmq/q;JOURNAL", "contains ';'"),
                new Row("PUBLIC={" + GUID + "}", "not a GUID"),
                new Row("PUBLIC=1-2-3-4-5", "not a GUID"),
                new Row("PUBLIC=" + GUID + ";poison", "only ;JOURNAL"),
                new Row("PRIVATE=" + GUID, "hex digits"),
                new Row("PRIVATE=" + GUID + "\\123456789", "hex digits"),
                new Row("MACHINE=" + GUID, "must end in"),
                new Row("DL=" + GUID + "@", "domain is empty"),
                new Row("MULTICAST=223.255.255.255:1", "group"),
                new Row("MULTICAST=240.0.0.0:1", "group"),
                new Row("MULTICAST=234.1.1.1", "port is missing"),
                new Row("MULTICAST=234.1.1.1:65536", "port"),
                new Row("DIRECT=OS:h\\q,", "member 2"),
                new Row("DIRECT=OS:h\\q,FormatName:DIRECT=OS:h\\r", "member 2"),
                new Row("DIRECT=OS:h\\q;JOURNAL,DIRECT=OS:h\\r", "member 1"),
                new Row("DIRECT=OS:h\\q,DIRECT=OS:h\\r;poison", "member 2"),
                new Row("DIRECT=OS:h\\q,MACHINE=" + GUID + ";DEADLETTER", "member 2"),
                new Row(String.join(",", Collections.nCopies(257, "DL=" + GUID)), "2 to 256 members"),
                new Row(
                        String.join(",", Collections.nCopies(256, "DIRECT=OS:h\\" + "q".repeat(51))),
                        "written in full"));
    }

    @ParameterizedTest
    @MethodSource("paths")
    void refusesABadPath(Row row) {
        assertRefused(row, ErrorCode.ILLEGAL_QUEUE_PATH_NAME);
    }

    @ParameterizedTest
    @MethodSource("formatNames")
    void refusesABadFormatName(Row row) {
        assertRefused(row, ErrorCode.ILLEGAL_FORMAT_NAME);
    }

    @Test
    void anErrorQuotesTheAddressNamesTheFaultAndShowsTheRightForm() {
        assertThatThrownBy(() -> Address.parse("orders;\n"))
                .hasMessage(
                        "'orders;\\u000a' is not a valid queue path: the subqueue name contains the unprintable '\\u000a'; write a subqueue such as orders;poison");
    }

    @Test
    void aValueThatWouldNotParseBackCannotBeBuilt() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Address.Named(Machine.DOT, true, "a/b", null, false));
        assertThatIllegalArgumentException().isThrownBy(() -> new Address.Multiple(List.of(Address.parse("orders"))));
        assertThatIllegalArgumentException().isThrownBy(() -> new Machine("host", -1));
    }

    private static void assertRefused(Row row, ErrorCode code) {
        assertThatThrownBy(() -> Address.parse(row.text())).isInstanceOfSatisfying(MessageQueueException.class, e -> {
            assertThat(e.code()).isEqualTo(code);
            assertThat(e.getMessage())
                    .contains(row.complaint(), "; write ")
                    .hasLineCount(1)
                    .hasSizeLessThan(500);
        });
    }
}
