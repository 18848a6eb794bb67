package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Network;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run's view of the fleet's network. */
final class SimulatedNetwork implements Network {
    private static final long CONNECT_TIMEOUT_NS = 5_000_000_000L;

    private final Fleet fleet;
    private final SimulatedMachine machine;
    private @Nullable Credentials credentials;

    SimulatedNetwork(Fleet fleet, SimulatedMachine machine) {
        this.fleet = fleet;
        this.machine = machine;
    }

    @Override
    public void present(@Nullable Credentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public List<String> addresses() {
        return List.of(fleet.site(machine).address);
    }

    Bytes key() {
        return credentials == null ? Bytes.EMPTY : credentials.secret();
    }

    @Override
    public void dial(String address, Dialled dialled) {
        Site from = fleet.site(machine);
        Runnable connect = () -> {
            Site to = fleet.siteAt(address);
            if (!equals(from.network)) {
                return;
            }
            if (to != null && (to.behindNat || !fleet.passes(from, to))) {
                machine.scheduler.engine.schedule(() -> dialled.onFailed("connection timed out"), CONNECT_TIMEOUT_NS);
            } else if (to == null
                    || to.machine.engine() == null
                    || to.network == null
                    || to.network.credentials == null) {
                dialled.onFailed("Connection refused");
            } else if (credentials != null
                    && !credentials.authority().hasSameContent(to.network.credentials.authority())) {
                dialled.onFailed("its certificate is not from this enterprise");
            } else {
                fleet.cables.add(new Cable(fleet, from, to, dialled));
            }
        };
        machine.scheduler.engine.schedule(connect, 2 * fleet.latencyNs);
    }

    /** Each end sends its key, and after that the bytes as they are. */
    @Override
    public Cloak cloak(boolean dials, Consumer<Bytes> out) {
        Bytes own = key();
        if (dials) {
            out.accept(own);
        }
        return new Cloak() {
            private @Nullable Bytes theirs;

            @Override
            public void decrypt(Bytes bytes, Consumer<Bytes> plain) {
                if (theirs != null) {
                    plain.accept(bytes);
                    return;
                }
                theirs = bytes.copy();
                if (!dials) {
                    out.accept(own);
                }
            }

            @Override
            public void encrypt(Bytes plain) {
                out.accept(plain);
            }

            @Override
            public @Nullable Bytes key() {
                return theirs;
            }
        };
    }
}
