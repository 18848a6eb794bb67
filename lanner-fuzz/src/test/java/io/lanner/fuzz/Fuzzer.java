package io.lanner.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What torture/fuzz and Jazzer call. */
public final class Fuzzer {
    private static Target target;

    private Fuzzer() {}

    /** Lists the targets, or given a target and a directory, writes its seeds there. */
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            Targets.names().forEach(System.out::println);
            return;
        }
        Path directory = Files.createDirectories(Path.of(args[1]));
        List<byte[]> seeds = Targets.named(args[0]).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(directory.resolve("seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerInitialize(String[] args) {
        target = Targets.named(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.run(input);
    }
}
