package io.lanner.core.address;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.fuzz.Subject;
import java.util.List;

/** Addresses, machines and message ids. */
public final class AddressSubjects {
    private AddressSubjects() {}

    public static List<Subject> all() {
        String[] addresses = GoodAddressesTest.rows().stream()
                .map(GoodAddressesTest.Row::text)
                .toArray(String[]::new);
        return List.of(
                Subject.ofText("Address", AddressSubjects::address, addresses),
                Subject.ofText(
                        "Machine", AddressSubjects::machine, ".", "Büro-7:1801", "10.0.0.7", "[::ffff:1.2.3.4]:1"),
                Subject.ofText(
                        "MessageId",
                        AddressSubjects::messageId,
                        GoodAddressesTest.GUID + "\\17",
                        GoodAddressesTest.GUID + "/-1"));
    }

    private static boolean address(String text) {
        Address address;
        try {
            address = Address.parse(text);
        } catch (MessageQueueException e) {
            claim(
                    e.code() == ErrorCode.ILLEGAL_FORMAT_NAME || e.code() == ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                    "the code is one of the two for addresses");
            claim(e.getMessage().codePoints().noneMatch(Names::isUnprintable), "the refusal is printable");
            return refused(e);
        }
        Address again = Address.parse(address.toString());
        same(address, again);
        same(address.toString(), again.toString());
        same(address, Address.parse(address.formatName()));
        if (address instanceof Address.Named queue) {
            String folded = Address.fold(queue.name());
            same(folded, Address.fold(folded));
        }
        return true;
    }

    private static boolean machine(String text) {
        Machine machine;
        try {
            machine = Machine.parse(text);
        } catch (Malformed e) {
            return refused(e);
        }
        same(machine, Machine.parse(machine.toString()));
        same(machine, Relocation.machineOf(Address.parse(Relocation.on(machine, "orders"))));
        return true;
    }

    private static boolean messageId(String text) {
        MessageId id;
        try {
            id = MessageId.parse(text);
        } catch (MessageQueueException e) {
            return refused(e);
        }
        same(id, MessageId.parse(id.toString()));
        claim(MessageId.looksLikeOne(id.toString()), "an id looks like one");
        return true;
    }
}
