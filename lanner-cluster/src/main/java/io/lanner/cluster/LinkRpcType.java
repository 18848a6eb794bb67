package io.lanner.cluster;

import org.apache.ratis.conf.Parameters;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;

/** How Ratis comes by a {@link LinkRpc}. It makes an instance of this class from the name. */
final class LinkRpcType implements RpcType {
    private static final String KEY = "lanner.rpc";

    static Parameters parameters(LinkRpc rpc) {
        Parameters parameters = new Parameters();
        parameters.put(KEY, rpc, LinkRpc.class);
        return parameters;
    }

    @Override
    public String name() {
        return LinkRpcType.class.getName();
    }

    @Override
    public ServerFactory newFactory(Parameters parameters) {
        return new ServerFactory() {
            @Override
            public RaftServerRpc newRaftServerRpc(RaftServer server) {
                return parameters.getNonNull(KEY, LinkRpc.class);
            }

            @Override
            public RpcType getRpcType() {
                return LinkRpcType.this;
            }
        };
    }
}
