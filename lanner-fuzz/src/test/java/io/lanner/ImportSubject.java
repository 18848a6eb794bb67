package io.lanner;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.core.MessageQueueException;
import io.lanner.fuzz.Subject;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** A file in the export format. What is accepted has to make a message, with a history that the engine takes. */
public final class ImportSubject {
    private static final long NOW_MS = 1_900_000_000_000L;

    private ImportSubject() {}

    public static Subject subject() {
        return Subject.ofBytes(
                "LineReader",
                ImportSubject::read,
                Subject.utf8(
                        "{\"body\":\"a\",\"label\":\"b\",\"priority\":6,\"headers\":{\"k\":\"v\"},\"delayMs\":5}\r\n\r\n{\"bodyBase64\":\"/w==\"}",
                        """
                {"id":"0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90/17","subqueue":"poison","sentTime":"2030-01-31T09:30:00Z",\
                "arrivedTime":"2030-01-31T09:30:00.5+01:00","sourceMachine":"shop","sender":"till","destination":"hub/orders",\
                "failure":"receive-timeout","reason":"late","deliveryCount":3,"moveCount":1,"transaction":4,"firstInTransaction":true,\
                "acknowledge":["POSITIVE_ARRIVAL"],"administrationQueue":"acks","timeToBeReceivedMs":9,"deadLetter":true,\
                "encrypted":true,"sealBase64":"AAAA","extensionBase64":"AQ=="}"""));
    }

    private static boolean read(byte[] file) throws IOException {
        try (LineReader lines = new LineReader(new ByteArrayInputStream(file))) {
            for (Line line; (line = lines.next()) != null; ) {
                claim(line.history(NOW_MS).isInRange(), "its history is in range");
                same(line.asItWas().label(), line.afresh(NOW_MS).label());
            }
            return true;
        } catch (MessageQueueException e) {
            claim(e.getMessage().startsWith("line "), "the refusal names its line");
            return refused(e);
        }
    }
}
