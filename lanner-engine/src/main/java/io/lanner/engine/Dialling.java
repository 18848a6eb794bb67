package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Network;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** Tries a machine's addresses in turn, until one leads to the key that it should have. */
abstract class Dialling implements Network.Dialled {
    private final Context context;
    private final Links links;
    private final Iterator<String> addresses;
    private final Predicate<Bytes> isRightKey;
    private final List<String> failures = new ArrayList<>();
    private String address = "";

    Dialling(Context context, Links links, List<String> addresses, Predicate<Bytes> isRightKey) {
        this.context = context;
        this.links = links;
        this.addresses = addresses.iterator();
        this.isRightKey = isRightKey;
    }

    void onTrying(String address) {}

    boolean isNeeded() {
        return true;
    }

    abstract void onReached(Link link, String address);

    /** The reasons are empty if there was no address to try. */
    abstract void onExhausted(String reasons);

    final void start() {
        context.turns().soon(this::tryNext);
    }

    private void tryNext() {
        if (addresses.hasNext() && isNeeded() && links.isRunning()) {
            address = addresses.next();
            onTrying(address);
            context.uplink().network().dial(address, this);
        } else {
            onExhausted(String.join("; ", failures));
        }
    }

    @Override
    public final Connection onOpen(Outlet outlet, Bytes key) {
        return links.open(outlet, key, true, link -> {
            if (isRightKey.test(key)) {
                link.trusted = true;
                onReached(link, address);
            } else {
                links.close(link, "");
                onFailed("another machine answers there");
            }
        });
    }

    @Override
    public final void onFailed(String reason) {
        context.turns().now(() -> {
            failures.add(address + ": " + reason);
            tryNext();
        });
    }
}
