package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Reply;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;

/** Reaches a member through another queue manager, which signs the user in and vouches for it. */
public final class PatchDialer implements Dialer {
    private final Dialer near;
    private final String machine;

    public PatchDialer(Dialer near, String machine) {
        this.near = near;
        this.machine = machine;
    }

    @Override
    public Line dial() throws IOException {
        Line line = near.dial();
        try {
            Link link = new Link(line, new ReentrantLock());
            link.logIn(UUID.randomUUID(), 1, false);
            link.exchange(new DirectoryRequest.PatchThrough(machine), Reply.Done.class);
            return new Line(line.transport(), Credential.NONE, true, OptionalInt.empty());
        } catch (IOException | RuntimeException e) {
            line.transport().close();
            if (e instanceof MessageQueueException refusal
                    && refusal.code() == ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE) {
                throw new IOException(refusal.getMessage(), refusal);
            }
            throw e;
        }
    }

    @Override
    public ReplicaList replicas() {
        return near.replicas();
    }

    @Override
    public String toString() {
        return machine;
    }
}
