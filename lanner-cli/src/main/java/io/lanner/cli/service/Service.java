package io.lanner.cli.service;

import java.util.ArrayList;
import java.util.List;

/**
 * A queue manager as a service. Its paths are text, since they may be another platform's.
 *
 * @param stopSeconds how long the system lets a stop take
 */
record Service(String name, String data, String account, String java, List<String> javaOptions, long stopSeconds) {
    static final int RESTART_SECONDS = 5;

    /** The JVM's options are those that the launcher gives {@code serve}, and one that turns a full heap into a restart. */
    List<String> jvm() {
        List<String> words = new ArrayList<>(List.of(
                java, "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", "-Dsun.misc.unsafe.memory.access=allow"));
        // The JVM refuses two collectors, so ours gives way to the user's.
        if (javaOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            words.addAll(List.of("-XX:+UseSerialGC", "-Xmn32m"));
        }
        words.addAll(javaOptions);
        return words;
    }

    List<String> command(String jar) {
        List<String> words = jvm();
        words.addAll(List.of("-jar", jar, "serve", "--data", data));
        return words;
    }
}
