package io.lanner.msmq;

import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns MSMQ's format names into Lanner's addresses, and back. */
final class Names {
    private static final String DIRECT = "DIRECT=";
    private static final String PRIVATE = "private$/";

    private final List<String> own;
    private final Peers peers;
    private final Supplier<@Nullable URI> ownUrl;

    /** The first of this machine's names is the one that it gives. */
    Names(List<String> own, Peers peers, Supplier<@Nullable URI> ownUrl) {
        this.own = own.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        this.peers = peers;
        this.ownUrl = ownUrl;
    }

    /** A queue here, or on the member that it names. Null if it names no one queue. */
    @Nullable
    String destination(String formatName) {
        Address address = parse(formatName);
        Address.Named named = address instanceof Address.Http url
                ? url.queue()
                : address instanceof Address.Named direct ? direct : null;
        if (named != null) {
            return on(
                            isOwn(named.machine().host())
                                    ? Machine.DOT
                                    : new Machine(named.machine().host(), 0),
                            named)
                    .toString();
        }
        return address instanceof Address.PublicId || address instanceof Address.PrivateId ? address.toString() : null;
    }

    /** A response or an administration queue. Null if Lanner cannot read it. */
    @Nullable
    String wayBack(String formatName) {
        Address address = parse(formatName);
        URI here = ownUrl.get();
        if (address instanceof Address.Http url
                && here != null
                && url.uri().getRawAuthority().equalsIgnoreCase(here.getRawAuthority())) {
            return on(Machine.DOT, url.queue()).toString();
        } else if (address instanceof Address.Named named
                && !peers.lists(named.machine().host())
                && isOwn(named.machine().host())) {
            return on(Machine.DOT, named).toString();
        }
        return address == null || address instanceof Address.Multiple || !formatName.contains("=")
                ? null
                : address.toString();
    }

    private static @Nullable Address parse(String formatName) {
        try {
            boolean url = formatName.regionMatches(true, 0, DIRECT + "http", 0, DIRECT.length() + 4);
            return Address.parse(
                    "FormatName:" + (url ? formatName.split("\\?", 2)[0].replace(" ", "%20") : formatName));
        } catch (MessageQueueException unreadable) {
            return null;
        }
    }

    private static Address.Named on(Machine machine, Address.Named queue) {
        return new Address.Named(machine, queue.isPrivate(), queue.name(), queue.subqueue(), queue.journal());
    }

    private boolean isOwn(String host) {
        InetAddress literal = Peer.literal(host);
        try {
            return own.contains(host)
                    || (literal == null
                            ? host.equals(".") || host.equals("localhost") || own.contains(host.split("\\.", 2)[0])
                            : literal.isLoopbackAddress() || NetworkInterface.getByInetAddress(literal) != null);
        } catch (SocketException e) {
            return false;
        }
    }

    /** With {@code asUrl}, a queue of Lanner's is named as SRMP reaches it through this machine. */
    String formatNameOf(String path, boolean asUrl) {
        if (path.isEmpty()) {
            return "";
        }
        Address address = Address.parse(path);
        String name = address.formatName();
        if (address instanceof Address.Named named) {
            String host =
                    named.machine().isLoopback() ? own.get(0) : named.machine().host();
            name = on(new Machine(host, 0), named).formatName();
            if (asUrl && (named.machine().isLoopback() || !peers.lists(host))) {
                name = DIRECT + urlOf(named);
            } else if (Peer.literal(host) != null) {
                name = DIRECT + "TCP:" + name.substring((DIRECT + "OS:").length());
            }
        } else if (!(address instanceof Address.Http
                || address instanceof Address.PublicId
                || address instanceof Address.PrivateId)) {
            throw new MalformedException("MSMQ has no place for an address such as " + path);
        }
        MalformedException.check(
                name.length() <= MsmqMessage.FORMAT_NAME_CHARS, "one of its queues' addresses is too long for MSMQ");
        return name;
    }

    private String urlOf(Address.Named queue) {
        URI base = ownUrl.get();
        if (base == null || queue.subqueue() != null || queue.journal()) {
            throw new MalformedException("no URL leads to " + queue + (base == null ? "; set srmp-port" : ""));
        }
        String authority = queue.machine().isLoopback()
                ? base.getRawAuthority()
                : new Machine(queue.machine().host(), Math.max(0, base.getPort())).toString();
        try {
            return base.getScheme() + "://" + authority
                    + new URI(null, null, "/msmq/" + (queue.isPrivate() ? PRIVATE : "") + queue.name(), null)
                            .toASCIIString();
        } catch (URISyntaxException e) {
            throw new MalformedException("no URL leads to " + queue);
        }
    }
}
