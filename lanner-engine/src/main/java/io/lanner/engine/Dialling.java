package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Network;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tries the ways to a machine in turn, until one leads to the key that it should have. */
abstract class Dialling implements Network.Dialled {
    private final Context context;
    private final Links links;
    private final Iterator<Way> ways;
    private final Predicate<Bytes> isRightKey;
    private final List<String> failures = new ArrayList<>();
    private @Nullable Way way;

    Dialling(Context context, Links links, List<Way> ways, Predicate<Bytes> isRightKey) {
        this.context = context;
        this.links = links;
        this.ways = ways.iterator();
        this.isRightKey = isRightKey;
    }

    void onTrying(String address) {}

    boolean isNeeded() {
        return true;
    }

    abstract void onReached(Link link, String address);

    /** The reasons are empty if there was no way to try. */
    abstract void onExhausted(String reasons);

    final void start() {
        context.turns().soon(this::tryNext);
    }

    private void tryNext() {
        if (ways.hasNext() && isNeeded() && links.isRunning()) {
            Way next = ways.next();
            way = next;
            onTrying(next.name());
            next.dial().accept(this);
        } else {
            onExhausted(String.join("; ", failures));
        }
    }

    @Override
    public final Connection onOpen(Outlet outlet, Bytes key) {
        Way taken = Objects.requireNonNull(way);
        return links.open(outlet, key, true, link -> {
            link.tunnelled = taken.tunnelled();
            link.relays = taken.relays();
            link.rank = taken.rank();
            if (isRightKey.test(key)) {
                link.trusted = true;
                onReached(link, taken.name());
            } else {
                links.close(link, "");
                onFailed("another machine answers there");
            }
        });
    }

    @Override
    public final void onFailed(String reason) {
        context.turns().now(() -> {
            failures.add(Objects.requireNonNull(way).name() + ": " + reason);
            tryNext();
        });
    }
}
