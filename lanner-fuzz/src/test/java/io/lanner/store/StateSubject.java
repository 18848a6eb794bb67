package io.lanner.store;

import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Recording;
import io.lanner.engine.state.State;
import io.lanner.fuzz.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The engine's part of a checkpoint. */
public final class StateSubject {
    private StateSubject() {}

    public static Subject subject() {
        return Subject.ofBytes(
                "State",
                StateSubject::restores,
                () -> Recording.directories().stream()
                        .map(StateSubject::stateIn)
                        .filter(state -> state.length < 8192));
    }

    /** The entries of changes that a directory's log still has. */
    public static List<Bytes> changesIn(Map<String, ByteBuffer> files) {
        List<Bytes> changes = new ArrayList<>();
        files.forEach((name, bytes) -> {
            int segment = (int) FileNames.numberOf(FileNames.LOG, name);
            for (int at = 0; segment != 0 && at < bytes.limit(); at++) {
                if (Entries.isWholeChange(bytes, segment, at)) {
                    changes.add(Entries.change(bytes, at));
                }
            }
        });
        return changes;
    }

    private static byte[] stateIn(Map<String, ByteBuffer> files) {
        try {
            return CheckpointFile.read(Recording.diskOf(files)).state().toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean restores(byte[] input) throws IOException {
        byte[] saved;
        try {
            // Twice, as made-up changes can come in an order that no run gives, and then supersede each other late.
            saved = restoreAndSave(restoreAndSave(input));
        } catch (MessageQueueException | DamageException e) {
            return refused(e);
        } catch (RuntimeException e) {
            // A change that decodes and does not fit the state is a broken invariant, which is meant to stop the
            // engine.
            if (Stream.of(e.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("applyTo"))) {
                return false;
            }
            throw e;
        }
        same(saved, restoreAndSave(saved));
        return true;
    }

    private static byte[] restoreAndSave(byte[] input) throws IOException {
        Store store = Recording.emptyStore();
        State state = new State(store);
        store.tables().restore(Bytes.of(input), state);
        store.tables().pages().snapshot();
        return store.tables().save(state).toArray();
    }
}
