package io.lanner.core.wire;

/** What monitoring, backups and the keepers of replicas ask. */
public sealed interface OperatorRequest extends Request.Extension {
    /** Answered by {@link MeasuresReply}. A queue whose standard path is given is described however shallow it is. */
    record Measure(String path) implements OperatorRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(4).putString(path);
        }
    }

    /** Takes a checkpoint, and keeps its files as they are while this connection lasts. Answered by {@link Reply.Count} with the pin's number. */
    record PinFiles() implements OperatorRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(5);
        }
    }

    /** Answered by {@link Reply.Count}: 1 if that pin has held all along. */
    record UnpinFiles(long pin) implements OperatorRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(6).putLong(pin);
        }
    }

    /** Has the leader give way to the replica of that address, or with none to any. Answered at once, by {@link Reply.Text} with the one chosen. */
    record GiveWay(String replica) implements OperatorRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(7).putString(replica);
        }
    }
}
