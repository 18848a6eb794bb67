package io.lanner.net;

import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/** Takes the connections of the native port, once it is known what each is. Loop thread only. */
interface Porter {
    /**
     * Takes the connection of a client.
     *
     * @param tls null for a plain one
     * @param admitted to be run when it need no longer be watched for taking too long
     */
    void onClient(Channel channel, @Nullable ClientTls tls, Runnable admitted);

    void onMachine(Channel channel, Runnable admitted);
}
