package io.lanner.client;

import io.lanner.core.wire.Reply;
import java.io.IOException;

/** A replica has answered, and does not lead. */
final class NotLeaderException extends IOException {
    private static final long serialVersionUID = 1;

    NotLeaderException(Reply.Elsewhere answer) {
        super(answer.leader().isEmpty() ? answer.reason() : "the leader, " + answer.leader() + ", does not answer");
    }
}
