package io.lanner.gateway.json;

import io.lanner.Outgoing;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import java.util.List;

/** Names one outgoing queue by its address, or all those for a machine by its bare name. */
public record OutgoingChoice(String text) {
    public OutgoingChoice {
        text = isMachine(text) ? text : Address.parse(text).toString();
    }

    private static boolean isMachine(String text) {
        return !text.matches("(?is).*[/\\\\=].*|label:.*");
    }

    /** Empty for a machine that has none. */
    public List<String> paths(Outgoing outgoing) {
        if (!isMachine(text)) {
            return List.of(text);
        }
        return outgoing.list().stream()
                .map(OutgoingInfo::path)
                .filter(path -> String.valueOf(Relocation.machineOf(Address.parse(plain(path))))
                        .equalsIgnoreCase(text))
                .toList();
    }

    /** Where an outgoing queue goes if it is redirected here. On another machine it keeps its name. */
    public String destinationOf(String path) {
        return isMachine(text)
                ? Address.parse(text + plain(path).substring(plain(path).indexOf('/')))
                        .toString()
                : text;
    }

    /** A URL as the path of its queue, without the port. */
    private static String plain(String path) {
        return Address.parse(path) instanceof Address.Http url
                ? Relocation.on(
                        new Machine(url.queue().machine().host(), 0),
                        url.queue().toString())
                : path;
    }
}
