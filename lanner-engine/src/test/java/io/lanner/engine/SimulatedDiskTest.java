package io.lanner.engine;

import static io.lanner.engine.SimulatedFile.SECTOR_BYTES;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.store.Disk;
import io.lanner.store.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** A file is written here as a word, with a sector for each letter and a dot for one of zeros. */
class SimulatedDiskTest {
    private final Random random = new Random(1);
    private SimulatedDisk disk = new SimulatedDisk(random);

    private interface Steps {
        void applyTo(DiskFile file) throws IOException;
    }

    @Test
    void whatWasSyncedAlwaysSurvives() throws IOException {
        assertThat(afterPowerLoss(file -> {})).containsExactly("f=aa");
    }

    @Test
    void anUnsyncedWriteIsKeptDroppedOrTornBySector() throws IOException {
        assertThat(afterPowerLoss(file -> write(file, 0, "bb"))).containsExactly("f=aa", "f=ab", "f=ba", "f=bb");
    }

    @Test
    void aFileMayGrowWithoutItsBytes() throws IOException {
        assertThat(afterPowerLoss(file -> write(file, 2, "b"))).containsExactly("f=aa", "f=aa.", "f=aab");
    }

    @Test
    void aTruncationMayComeAfterALaterWrite() throws IOException {
        Set<String> outcomes = afterPowerLoss(file -> {
            file.truncate(0);
            write(file, 0, "b");
        });

        assertThat(outcomes).contains("f=", "f=b", "f=aa", "f=ba");
    }

    @Test
    void unsyncedNamesAreKeptOrDroppedEachOnItsOwn() throws IOException {
        Set<String> outcomes = afterPowerLoss(file -> {
            disk.open("new", Disk.Access.WRITE).sync();
            disk.rename("f", "g");
        });

        assertThat(outcomes).containsExactly("f=aa", "f=aa new=", "g=aa", "g=aa new=");
        assertThat(afterPowerLoss(file -> disk.delete("f"))).containsExactly("", "f=aa");
    }

    @Test
    void aKillLeavesUnsyncedBytesVisibleAndStillAtRisk() throws IOException {
        Set<String> outcomes = afterPowerLoss(file -> {
            write(file, 0, "b");
            disk.detach();
            assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
            disk.attach();
            assertThat(listing()).isEqualTo("f=ba");
        });

        assertThat(outcomes).containsExactly("f=aa", "f=ba");
    }

    @Test
    void aLaterSyncDoesNotMakeUpForOneThatFailed() throws IOException {
        Set<String> outcomes = afterPowerLoss(file -> {
            write(file, 0, "b");
            disk.failNextSync(true);
            assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
            file.sync();
            assertThat(listing()).isEqualTo("f=ba");
        });

        assertThat(outcomes).containsExactly("f=aa", "f=ba");
    }

    @Test
    void aFullDiskTakesWhatFitsAndStillOverwrites() throws IOException {
        DiskFile file = durableFile();
        disk.leaveFree(SECTOR_BYTES);

        assertThatThrownBy(() -> write(file, 2, "bb")).hasMessageContaining("No space");
        write(file, 0, "c");

        assertThat(listing()).isEqualTo("f=cab");
        assertThat(disk.usableBytes()).isZero();
    }

    @Test
    void anUnwritableDirectoryRefusesChangesToItsNames() throws IOException {
        durableFile();
        disk.setWritable(false);

        assertThatThrownBy(() -> disk.open("new", Disk.Access.WRITE)).isInstanceOf(AccessDeniedException.class);
        assertThatThrownBy(() -> disk.rename("f", "g")).isInstanceOf(AccessDeniedException.class);
        assertThatThrownBy(() -> disk.delete("f")).isInstanceOf(AccessDeniedException.class);
    }

    private Set<String> afterPowerLoss(Steps steps) throws IOException {
        Set<String> outcomes = new TreeSet<>();
        for (int i = 0; i < 500; i++) {
            disk = new SimulatedDisk(random);
            steps.applyTo(durableFile());
            disk.losePower();
            outcomes.add(listing());
        }
        return outcomes;
    }

    private DiskFile durableFile() throws IOException {
        DiskFile file = disk.open("f", Disk.Access.WRITE);
        write(file, 0, "aa");
        file.sync();
        disk.syncDirectory();
        return file;
    }

    private static void write(DiskFile file, int sector, String word) throws IOException {
        String bytes = word.replaceAll("[a-z]", "$0".repeat(SECTOR_BYTES));
        file.write(ByteBuffer.wrap(bytes.getBytes(US_ASCII)), (long) sector * SECTOR_BYTES);
    }

    private String listing() {
        StringBuilder listing = new StringBuilder();
        disk.contents().forEach((name, bytes) -> {
            listing.append(' ').append(name).append('=');
            for (int at = 0; at < bytes.limit(); at += SECTOR_BYTES) {
                listing.append(bytes.get(at) == 0 ? '.' : (char) bytes.get(at));
            }
        });
        return listing.toString().strip();
    }
}
