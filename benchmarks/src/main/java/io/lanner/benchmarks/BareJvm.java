package io.lanner.benchmarks;

/** Does nothing, so its run time is what any Java command must spend. */
public final class BareJvm {
    private BareJvm() {}

    public static void main(String[] args) {}
}
