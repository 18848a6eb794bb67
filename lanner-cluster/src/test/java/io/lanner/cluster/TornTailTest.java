package io.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogOutputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.SizeInBytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ratis writes three entries of 5,000 bytes each, and reads back what is left. */
class TornTailTest {
    private Path segment;

    @BeforeEach
    void write(@TempDir Path directory) throws IOException {
        segment = directory.resolve("log_inprogress_0");
        try (SegmentedRaftLogOutputStream out = new SegmentedRaftLogOutputStream(
                segment.toFile(), false, 1 << 20, 64 << 10, ByteBuffer.allocateDirect(8 << 10))) {
            for (int index = 0; index < 3; index++) {
                out.write(LogEntryProto.newBuilder()
                        .setTerm(1)
                        .setIndex(index)
                        .setStateMachineLogEntry(StateMachineLogEntryProto.newBuilder()
                                .setLogData(ByteString.copyFromUtf8("x".repeat(5000))))
                        .build());
            }
        }
        Files.write(segment, new byte[20_000], StandardOpenOption.APPEND);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 3", "12288, 16384, 2", "10240, 10752, 2", "8192, 8704, 1"})
    void sectorsThatNeverReachedTheDiskCostOnlyTheEntriesFromThereOn(int from, int to, int left) throws IOException {
        overwrite(from, to, 0);
        TornTail.cutOff(segment);

        assertThat(entries()).isEqualTo(left);
    }

    @Test
    void soDoesTheLossOfAnEntrysFirstSector() throws IOException {
        int third =
                new String(Files.readAllBytes(segment), StandardCharsets.ISO_8859_1).indexOf("x".repeat(5000), 6000);
        overwrite(third - 12, third + 512 - third % 512, 0);
        TornTail.cutOff(segment);

        assertThat(entries()).isEqualTo(2);
    }

    @Test
    void damageIsLeftToBeReported() throws IOException {
        overwrite(7000, 7001, 'y');
        TornTail.cutOff(segment);

        assertThatThrownBy(this::entries).hasMessageContaining("hecksum");
    }

    private void overwrite(int from, int to, int value) throws IOException {
        byte[] bytes = Files.readAllBytes(segment);
        Arrays.fill(bytes, from, to, (byte) value);
        Files.write(segment, bytes);
    }

    private int entries() throws IOException {
        return LogSegment.readSegmentFile(
                segment.toFile(),
                LogSegmentPath.matchLogSegment(segment).getStartEnd(),
                SizeInBytes.ONE_MB,
                CorruptionPolicy.EXCEPTION,
                null,
                entry -> {});
    }
}
