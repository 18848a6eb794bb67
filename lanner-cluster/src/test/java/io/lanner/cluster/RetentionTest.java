package io.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionTest {
    private static final long MIB = 1 << 20;

    /** Entries 1 to 80 have a mebibyte each, so every eighth is a place to cut. */
    @ParameterizedTest
    @CsvSource({
        "80, 80, 512, 80",
        "30, 80, 512, 24",
        "80, 20, 512, 16",
        "80, 20, 32, 48",
        "80, -1, 0, 80",
        "30, -1, 0, 24",
        "7, 80, 0,"
    })
    void theLogIsKeptBackToTheCheckpointAndWithinALimitToTheSlowest(
            long checkpoint, long slowest, long mibForOthers, Long last) {
        Retention retention = new Retention();
        StateMachineLogEntryProto content = StateMachineLogEntryProto.newBuilder()
                .setLogData(ByteString.copyFrom(new byte[(int) MIB]))
                .build();
        IntStream.rangeClosed(1, 80)
                .forEach(index -> retention.onAgreed(LogEntryProto.newBuilder()
                        .setTerm(1)
                        .setIndex(index)
                        .setStateMachineLogEntry(content)
                        .build()));

        assertThat(retention.advance(checkpoint, slowest, mibForOthers * MIB))
                .isEqualTo(last == null ? null : TermIndex.valueOf(1, last));
    }
}
