package io.lanner.benchmarks.broker;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where the programs are: the clone, the peers, and the one JDK that every JVM comes from. */
public record Installation(Path root, Path peers) {
    private static final Path JDK = Path.of(System.getProperty("java.home"));

    public String classes() {
        return root.resolve("benchmarks/target/classes").toString();
    }

    /** The harness's classes with one of the peers' sets of jars, and nothing of Lanner's. */
    public String peerClassPath(String jars) {
        return classes() + ":" + peers.resolve("jars").resolve(jars) + "/*";
    }

    public ProcessBuilder java(List<String> arguments) {
        return command(JDK.resolve("bin/java"), arguments);
    }

    public ProcessBuilder lanner(String... arguments) {
        return command(root.resolve("lanner"), List.of(arguments));
    }

    public ProcessBuilder installer(String peer) {
        return command(root.resolve("benchmarks/peers/install"), List.of(peer, peers.toString()));
    }

    static ProcessBuilder command(Path program, List<String> arguments) {
        List<String> words = new ArrayList<>(List.of(program.toString()));
        words.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(words);
        // The caller's own settings must not change what is measured.
        builder.environment()
                .keySet()
                .removeIf(
                        name -> name.startsWith("LANNER_") || name.startsWith("RABBITMQ_") || name.equals("JAVA_OPTS"));
        builder.environment().put("JAVA_HOME", JDK.toString());
        return builder;
    }
}
