package io.lanner.benchmarks.load;

import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Who has used the processors so far, in Linux's ticks. There are 100 a second, so ticks a second are percent. */
record CpuSample(long nowNs, long broker, long client, long idle, long steal, long all) {
    private static final int STATES = 8; // The guest columns that follow repeat time already counted.

    /** A {@code brokerPid} of 0 says that there is no broker. */
    static CpuSample take(long brokerPid) throws IOException {
        String[] machine = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1);
        long all = 0;
        for (int state = 1; state <= STATES; state++) {
            all += Long.parseLong(machine[state]);
        }
        long idle = Long.parseLong(machine[4]) + Long.parseLong(machine[5]);
        long broker = brokerPid == 0 ? 0 : ticks(Long.toString(brokerPid));
        return new CpuSample(System.nanoTime(), broker, ticks("self"), idle, Long.parseLong(machine[8]), all);
    }

    private static long ticks(String pid) throws IOException {
        String stat = Files.readString(Path.of("/proc", pid, "stat"));
        String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return Long.parseLong(afterName[11]) + Long.parseLong(afterName[12]);
    }

    /** In percent of one core. Idle includes waiting for the disk. */
    Fields since(CpuSample start) {
        double seconds = (nowNs - start.nowNs) / 1e9;
        return new Fields()
                .with("cpuBroker", Math.round((broker - start.broker) / seconds))
                .with("cpuClient", Math.round((client - start.client) / seconds))
                .with("cpuIdle", Math.round((idle - start.idle) / seconds))
                .with("cpuSteal", Math.round((steal - start.steal) / seconds))
                .with("cpuOther", Math.round((other() - start.other()) / seconds));
    }

    private long other() {
        return all - broker - client - idle - steal;
    }
}
