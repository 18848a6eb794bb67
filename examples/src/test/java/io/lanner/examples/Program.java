package io.lanner.examples;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A finished run of a main class in a JVM of its own, as Narayana's static settings and an exit status both need. */
public record Program(int status, String output, Path home) {
    /** Its {@code home}, made in {@code scratch}, is both its working and its temporary directory. */
    public static Program run(Path scratch, Class<?> main, String... args) throws IOException, InterruptedException {
        Path home = Files.createDirectories(scratch.resolve("home"));
        Path output = scratch.resolve("output.txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + home,
                main.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        try {
            int status = process.waitFor();
            return new Program(status, new String(Files.readAllBytes(output), StandardCharsets.UTF_8), home);
        } finally {
            process.destroyForcibly();
        }
    }
}
