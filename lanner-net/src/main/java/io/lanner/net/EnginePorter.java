package io.lanner.net;

import io.lanner.engine.Connection;
import io.lanner.engine.Engine;
import io.lanner.engine.Outlet;
import io.netty.channel.Channel;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets clients and machines in to an engine. */
record EnginePorter(Engine engine, TlsNetwork network) implements Porter {
    @Override
    public void onClient(Channel channel, @Nullable ClientTls tls, Runnable admitted) {
        Function<Outlet, Connection> letIn = outlet -> {
            admitted.run();
            return engine.connect(outlet, ClientTls.originOf("native", channel));
        };
        if (tls == null) {
            channel.pipeline().addLast(new EngineChannel(channel, false, letIn));
        } else {
            network.acceptClient(channel, tls, letIn);
        }
    }

    @Override
    public void onMachine(Channel channel, Runnable admitted) {
        network.accept(channel, (outlet, key) -> {
            admitted.run();
            return engine.accept(outlet, key);
        });
    }
}
