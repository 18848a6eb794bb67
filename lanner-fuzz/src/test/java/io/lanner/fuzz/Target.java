package io.lanner.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Related decoders that are fuzzed together. An input's first byte picks one, and it gets the rest. */
record Target(List<Subject> subjects) {
    /** Garbage counts too, and so does the check's own encoding and second decoding. */
    private static final long ALLOCATED_PER_BYTE = 4096;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    List<byte[]> seeds() {
        List<byte[]> inputs = new ArrayList<>();
        for (int i = 0; i < subjects.size(); i++) {
            for (byte[] seed : subjects.get(i).seeds().get().toList()) {
                byte[] input = new byte[1 + seed.length];
                input[0] = (byte) i;
                System.arraycopy(seed, 0, input, 1, seed.length);
                inputs.add(input);
            }
        }
        return inputs;
    }

    void run(byte[] input) throws Exception {
        if (input.length > 0) {
            accepts(subjects.get((input[0] & 0xFF) % subjects.size()), Arrays.copyOfRange(input, 1, input.length));
        }
    }

    static boolean accepts(Subject subject, byte[] input) throws Exception {
        long allowed = subject.allowance() + ALLOCATED_PER_BYTE * input.length;
        long allocated = 0;
        // The first try may have paid for loading classes.
        for (int tries = 0; tries < 2; tries++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            boolean accepted = subject.check().accepts(input.clone());
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated <= allowed) {
                return accepted;
            }
        }
        throw new AssertionError(subject.name() + " allocated " + allocated + " bytes for an input of " + input.length);
    }
}
