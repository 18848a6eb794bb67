package io.lanner.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files whose checksums are right, and whose contents no store would write. */
class NonsenseTest {
    private static final Geometry TINY = new Geometry(4096, 16 << 10, 256, 1024);

    @TempDir
    Path directory;

    private static final class Stateless implements StateMachine {
        @Override
        public void save(Encoder out) {}

        @Override
        public void restore(Decoder in) {}

        @Override
        public void replay(Bytes change) {}
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, -8, -25, Integer.MIN_VALUE, -Integer.MAX_VALUE})
    void anEntryThatDoesNotFitItsBatchIsDamage(int length) throws IOException {
        writeBatch(ByteBuffer.allocate(24).putInt(0, length));
        assertThatThrownBy(this::start).isInstanceOf(DamageException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, -1, Long.MAX_VALUE})
    void aRecordWhoseIdCannotFollowIsDamage(long id) throws IOException {
        ByteBuffer payload = ByteBuffer.allocate(2 * Entries.RECORD_HEADER_BYTES);
        Entries.writeRecord(payload, 0, 1, 0, Bytes.EMPTY);
        Entries.writeRecord(payload, Entries.RECORD_HEADER_BYTES, id, 0, Bytes.EMPTY);
        writeBatch(payload);
        assertThatThrownBy(this::start).isInstanceOf(DamageException.class);
    }

    @Test
    void aCheckpointOfNoPlaceInTheLogIsDamage() throws IOException {
        start();
        CheckpointFile real = CheckpointFile.read(new FileDisk(directory));
        Files.write(
                directory.resolve(FileNames.CHECKPOINT),
                new CheckpointFile(real.salt(), new LogPoint(1, -1, 0), real.state())
                        .encode()
                        .array());
        assertThatThrownBy(this::start).isInstanceOf(DamageException.class);
    }

    @ParameterizedTest
    @CsvSource({"-1, 0", "2147483647, 0", "1, -1", "1, 2147483647"})
    void aPageThatCannotBeIsRefused(int count, int slot) throws IOException {
        Bytes saved = new Encoder(24)
                .putInt(1)
                .putLong(0)
                .putInt(count)
                .putInt(slot)
                .putInt(0)
                .bytes();
        Store store = open();
        try {
            assertThatThrownBy(() -> store.newMap(1).restore(new Decoder(saved)))
                    .isInstanceOfAny(MessageQueueException.class, DamageException.class);
        } finally {
            store.close();
        }
    }

    @Test
    void salvageTakesNoRecordAfterWhichTheIdsWouldWrap() {
        ByteBuffer record = ByteBuffer.allocate(Entries.RECORD_HEADER_BYTES);
        Entries.writeRecord(record, 0, Long.MAX_VALUE, 0, Bytes.EMPTY);
        assertThat(Entries.isWholeRecord(record, 0)).isFalse();
    }

    private void writeBatch(ByteBuffer payload) throws IOException {
        start();
        int length = payload.limit();
        ByteBuffer batch = ByteBuffer.allocate(BatchHeader.BYTES + length).put(BatchHeader.BYTES, payload.array());
        new BatchHeader(1, 0, length, Checksums.of(payload, 0, length), 0, false, 0)
                .write(batch, 0, CheckpointFile.read(new FileDisk(directory)).salt());
        Files.write(directory.resolve(FileNames.segment(1)), batch.array());
    }

    private void start() throws IOException {
        Store store = open();
        try {
            store.recover(new Stateless());
        } finally {
            store.close();
        }
    }

    private Store open() throws IOException {
        return new Store(new FileDisk(directory), TINY, Workers.direct(), Time.SYSTEM, new Random(0));
    }
}
