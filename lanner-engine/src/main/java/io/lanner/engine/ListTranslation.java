package io.lanner.engine;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.engine.access.Office;
import java.util.List;

/** Rewrites a queue's access list for the machine that the queue moves to, so that each name stands for the same people. */
final class ListTranslation {
    private ListTranslation() {}

    /** The old machine's owner keeps what it needs to go on sending and receiving. */
    static AccessList of(AccessList list, String from, String to) {
        AccessList translated =
                new AccessList(Trustees.isEnterprises(list.owner()) ? list.owner() : Trustees.OWNER, List.of());
        translated = translated.with(
                new AccessList.Entry(Trustees.on(from, Trustees.OWNER), Rights.SEND.and(Rights.RECEIVE), Rights.NONE));
        for (AccessList.Entry entry : list.entries()) {
            translated = translated.with(
                    new AccessList.Entry(translate(entry.trustee(), from, to), entry.allowed(), entry.denied()));
        }
        return translated;
    }

    private static String translate(String trustee, String from, String to) {
        String machine = Trustees.machineOf(trustee);
        if (Trustees.isEnterprises(trustee)
                || trustee.equals(Trustees.EVERYONE)
                || trustee.equals(Trustees.REMOTE_ADMINISTRATORS)) {
            return trustee;
        } else if (trustee.startsWith(Trustees.GROUP) || trustee.equals(Trustees.MACHINE + Address.fold(to))) {
            throw Office.invalid("the queue's list names " + trustee + ", which " + to
                    + " would not understand; give those rights to a group of the enterprise instead");
        } else if (trustee.startsWith(Trustees.MACHINE)) {
            return trustee;
        }
        return machine.isEmpty()
                ? Trustees.on(from, trustee)
                : machine.equals(Address.fold(to)) ? Trustees.withoutMachine(trustee) : trustee;
    }
}
