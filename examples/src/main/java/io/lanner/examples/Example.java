package io.lanner.examples;

import java.io.PrintStream;
import java.nio.file.Path;

/** A story that is played out in an empty directory, told as it happens, and then audited. */
@FunctionalInterface
public interface Example {
    Audit run(Path directory, PrintStream out) throws Exception;
}
