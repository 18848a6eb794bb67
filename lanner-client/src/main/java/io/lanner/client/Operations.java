package io.lanner.client;

import io.lanner.core.Limits;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A transaction's operations. They ride in its commit, or go ahead of it when they grow too many. Not thread-safe. */
public final class Operations {
    private static final int GATHER_BYTES = 512 << 10;

    /** More than any operation takes, apart from its message and text. */
    private static final int OPERATION_BYTES = 64;

    private final long handle;
    private final boolean together;
    private List<Operation> gathered = new ArrayList<>();
    private int gatheredBytes;
    private int staged;

    public Operations(long handle, boolean together) {
        this.handle = handle;
        this.together = together;
    }

    /** For its messages. Negative, so that a transaction's id is never that of a message. */
    public int number() {
        return together ? (int) handle | Integer.MIN_VALUE : 0;
    }

    public int size() {
        return staged + gathered.size();
    }

    public boolean hasStaged() {
        return staged > 0;
    }

    /** About how much its commit will carry. */
    public int gatheredBytes() {
        return gatheredBytes;
    }

    /** Comes before each addition, so that a failure here leaves nothing half added. */
    public void makeRoom(int operations, Consumer<Request.Stage> sendAhead) {
        Limits.checkTransaction(size() + operations);
        if (gatheredBytes >= GATHER_BYTES) {
            sendAhead.accept(stage());
        }
    }

    /** What sends everything gathered so far ahead of the commit. */
    public Request.Stage stage() {
        Request.Stage stage = new Request.Stage(handle, gathered);
        staged += gathered.size();
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        return stage;
    }

    public void add(Operation operation) {
        gathered.add(operation);
        gatheredBytes += OPERATION_BYTES + variableBytes(operation);
    }

    private static int variableBytes(Operation operation) {
        if (operation instanceof Operation.Send send) {
            return send.message().length() + 3 * send.path().length();
        } else if (operation instanceof Operation.Restore restore) {
            Provenance note = restore.history().provenance();
            return variableBytes(restore.send())
                    + 3
                            * (note.source().length()
                                    + note.destination().length()
                                    + note.reason().length());
        } else if (operation instanceof Operation.Dispose dispose) {
            return 3
                    * (dispose.disposal().subqueue().length()
                            + dispose.disposal().reason().length());
        } else if (operation instanceof Operation.Advance advance) {
            return 3 * (advance.path().length() + advance.key().length());
        }
        return operation instanceof Operation.Put put
                ? 3 * put.entry().name().length() + put.entry().value().length()
                : 0;
    }

    public Request.Commit commit() {
        return new Request.Commit(handle, staged, together, gathered);
    }

    /** Cancels its uploads, and returns what undoes the rest; null if nothing needs that. Unless {@code held}, its locks are lost already. */
    public Request.@Nullable Abort abort(boolean seen, boolean held, Consumer<Request.CancelUpload> cancel) {
        List<Operation> removals = new ArrayList<>();
        for (Operation operation : gathered) {
            if (operation.upload() != 0) {
                cancel.accept(new Request.CancelUpload(operation.upload()));
            } else if (operation instanceof Operation.Remove && held) {
                removals.add(operation);
            }
        }
        return staged > 0 || !removals.isEmpty() ? new Request.Abort(handle, removals, seen) : null;
    }
}
