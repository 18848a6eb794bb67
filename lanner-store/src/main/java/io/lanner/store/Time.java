package io.lanner.store;

/** The two clocks, passed in so that a test can move them. Thread-safe. */
public interface Time {
    Time SYSTEM = new Time() {
        private final long originNs = System.nanoTime();

        @Override
        public long wallMs() {
            return System.currentTimeMillis();
        }

        @Override
        public long elapsedNs() {
            return System.nanoTime() - originNs;
        }
    };

    /** Since 1970. It can jump either way. */
    long wallMs();

    /** Since about when the process started. It never goes back, and is never negative. */
    long elapsedNs();
}
