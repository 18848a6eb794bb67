package io.lanner.core.address;

import static io.lanner.core.address.Machine.DOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.address.Address.Connector;
import io.lanner.core.address.Address.DistributionList;
import io.lanner.core.address.Address.Http;
import io.lanner.core.address.Address.Labelled;
import io.lanner.core.address.Address.MachineQueue;
import io.lanner.core.address.Address.Multicast;
import io.lanner.core.address.Address.Multiple;
import io.lanner.core.address.Address.Named;
import io.lanner.core.address.Address.PrivateId;
import io.lanner.core.address.Address.PublicId;
import io.lanner.core.address.Address.SystemQueue;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GoodAddressesTest {
    static final String GUID = "0a1b2c3d-4e5f-6789-abcd-ef0123456789";

    private static final UUID ID = UUID.fromString(GUID);
    private static final Machine STORE = new Machine("store-7", 0);

    record Row(String text, Address meaning) {}

    static List<Row> rows() {
        return List.of(
                new Row("orders", privateQueue(DOT, "orders")),
                new Row("private$/orders", privateQueue(DOT, "orders")),
                new Row(".\\PRIVATE$/Orders", privateQueue(DOT, "Orders")),
                new Row("new orders", privateQueue(DOT, "new orders")),
                new Row("注文📦", privateQueue(DOT, "注文📦")),
                new Row("a=b:c$", privateQueue(DOT, "a=b:c$")),
                new Row("dırect=x", privateQueue(DOT, "dırect=x")),
                new Row("private$/DIRECT=x", privateQueue(DOT, "DIRECT=x")),
                new Row("orders;Poison", new Named(DOT, true, "orders", "Poison", false)),
                new Row("orders;journal", new Named(DOT, true, "orders", null, true)),
                new Row("private$/orders/Journal$", new Named(DOT, true, "orders", null, true)),
                new Row("STORE-7\\orders", new Named(STORE, false, "orders", null, false)),
                new Row("store-7\\orders;retry", new Named(STORE, false, "orders", "retry", false)),
                new Row("store-7\\orders\\Journal$", new Named(STORE, false, "orders", null, true)),
                new Row("Büro_1.example:1801/private$/q", privateQueue(new Machine("büro_1.example", 1801), "q")),
                new Row("[FE80::1]:65535/private$/q", privateQueue(new Machine("fe80::1", 65535), "q")),
                new Row("[::ffff:10.0.0.7]/private$/q", privateQueue(new Machine("::ffff:10.0.0.7", 0), "q")),
                new Row("[1:2:3:4:5:6:7:8]/private$/q", privateQueue(new Machine("1:2:3:4:5:6:7:8", 0), "q")),
                new Row("./journal$", new SystemQueue(DOT, SystemKind.JOURNAL)),
                new Row("store-7\\Deadletter$", new SystemQueue(STORE, SystemKind.DEAD_LETTER)),
                new Row("./XactDeadletter$", new SystemQueue(DOT, SystemKind.TRANSACTIONAL_DEAD_LETTER)),
                new Row("formatname:direct=os:.\\private$\\q", privateQueue(DOT, "q")),
                new Row("DIRECT=TCP:127.0.0.1:18011\\private$\\q", privateQueue(new Machine("127.0.0.1", 18011), "q")),
                new Row("DIRECT=OS:store-7\\q;JOURNAL", new Named(STORE, false, "q", null, true)),
                new Row("DIRECT=OS:store-7\\q;poison", new Named(STORE, false, "q", "poison", false)),
                new Row("DIRECT=OS:label:1801\\private$\\q", privateQueue(new Machine("label", 1801), "q")),
                new Row(
                        "DIRECT=OS:formatname:1\\SYSTEM$;JOURNAL",
                        new SystemQueue(new Machine("formatname", 1), SystemKind.JOURNAL)),
                new Row(
                        "DIRECT=OS:store-7\\system$;deadxact",
                        new SystemQueue(STORE, SystemKind.TRANSACTIONAL_DEAD_LETTER)),
                new Row(
                        "DIRECT=HTTPS://Host:8443/MSMQ\\Private$\\A%20b",
                        new Http(URI.create("https://host:8443/msmq/private$/A%20b"))),
                new Row("DIRECT=HTTP://[::1]/msmq/q", new Http(URI.create("http://[::1]/msmq/q"))),
                new Row("FormatName:PUBLIC=" + GUID, new PublicId(ID, false)),
                new Row("public=" + GUID + ";journal", new PublicId(ID, true)),
                new Row("PRIVATE=" + GUID + "\\d", new PrivateId(ID, 13, false)),
                new Row("PRIVATE=" + GUID + "/FFFFFFFF;JOURNAL", new PrivateId(ID, -1, true)),
                new Row("MACHINE=" + GUID + ";DEADLETTER", new MachineQueue(ID, SystemKind.DEAD_LETTER)),
                new Row("CONNECTOR=" + GUID, new Connector(ID)),
                new Row("DL=" + GUID, new DistributionList(ID, null)),
                new Row("DL=" + GUID + "@Example.com", new DistributionList(ID, "example.com")),
                new Row("MULTICAST=224.0.0.0:0", new Multicast("224.0.0.0", 0)),
                new Row("MULTICAST=239.255.255.255:65535", new Multicast("239.255.255.255", 65535)),
                new Row("LABEL:In, out; a\\b", new Labelled("In, out; a\\b")),
                new Row(
                        "FormatName:DIRECT=OS:store-7/private$/q,DL=" + GUID + ",MULTICAST=234.1.1.1:1",
                        new Multiple(List.of(
                                privateQueue(STORE, "q"),
                                new DistributionList(ID, null),
                                new Multicast("234.1.1.1", 1)))));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void readsTheTextAndItsCanonicalForm(Row row) {
        assertThat(Address.parse(row.text())).isEqualTo(row.meaning());
        assertThat(Address.parse(row.meaning().toString())).isEqualTo(row.meaning());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders;poison                     | ./private$/orders;poison
            DIRECT=OS:Host\\Orders;JOURNAL     | host/Orders/journal$
            DIRECT=TCP:[::1]:1\\SYSTEM$;DEADXACT | [::1]:1/xactdeadletter$
            private=0A1B2C3D-4E5F-6789-ABCD-EF0123456789/D | FormatName:PRIVATE=0a1b2c3d-4e5f-6789-abcd-ef0123456789\\0000000d
            direct=os:a/q,direct=os:b/private$/q | FormatName:DIRECT=OS:a\\q,DIRECT=OS:b\\private$\\q
            """)
    void writesOneCanonicalText(String typed, String canonical) {
        assertThat(Address.parse(typed)).hasToString(canonical);
    }

    @Test
    void acceptsEachPartAtItsLimit() {
        String path = "m".repeat(256) + "/" + "q".repeat(124) + ";" + "s".repeat(32);
        String label = "Label:" + "l".repeat(124);
        String list = "FormatName:" + String.join(",", Collections.nCopies(Address.MAX_MEMBERS, "DL=" + GUID));

        for (String text : List.of(path, label, list)) {
            assertThat(Address.parse(text)).hasToString(text);
        }
    }

    private static Named privateQueue(Machine machine, String name) {
        return new Named(machine, true, name, null, false);
    }
}
