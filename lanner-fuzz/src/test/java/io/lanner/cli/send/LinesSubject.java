package io.lanner.cli.send;

import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lanner.Message;
import io.lanner.fuzz.Subject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The lines that {@code lanner send} makes messages of. No input is wrong. */
public final class LinesSubject {
    private LinesSubject() {}

    public static Subject subject() {
        return Subject.ofBytes("LineSplitter", LinesSubject::splits, Subject.utf8("a first line\r\n\nand the last"));
    }

    private static boolean splits(byte[] input) throws IOException {
        List<String> expected = new ArrayList<>(List.of(new String(input, ISO_8859_1).split("\n", -1)));
        if (expected.get(expected.size() - 1).isEmpty()) {
            expected.remove(expected.size() - 1);
        }
        List<String> found = new ArrayList<>();
        LineSplitter splitter = new LineSplitter(new ByteArrayInputStream(input));
        for (List<Line> lines = splitter.next(); !lines.isEmpty(); lines = splitter.next()) {
            for (Line line : lines) {
                found.add(new String(line.toMessage(Message.builder()).bodyBytes(), ISO_8859_1));
            }
        }
        same(expected, found);
        return true;
    }
}
