package io.lanner.formats;

import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.resource;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.written;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A damaged body is read or refused, and never makes a reader fail in any other way. */
class MutationTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROUNDS = Integer.getInteger("rounds", 400);

    private record Original(Message message, Class<?> type) {}

    @Test
    void damagedBinaryBodiesAreReadOrRefused() throws IOException {
        mutate(".bin", new BinaryMessageFormatter(Shop.State.class, Shop.Item.class, Shop.Rights.class));
    }

    @Test
    void damagedXmlBodiesAreReadOrRefused() throws IOException {
        mutate(".xml", new XmlMessageFormatter(Shop.State.class, Shop.Item.class, Shop.Rights.class));
    }

    private static void mutate(String ending, Formatter formatter) throws IOException {
        Random random = new Random(SEED);
        int read = 0;
        int refused = 0;
        for (Original original : originals(ending, formatter)) {
            for (int round = 0; round < ROUNDS; round++) {
                byte[] body = damaged(original.message().bodyBytes(), random);
                Message message = msmq(original.message().bodyType(), body);
                try {
                    assertThat(ReadableBody.of(message).orElse("")).doesNotContainPattern("[\\p{Cc}&&[^\n\t]]");
                    // Not through the message, which would turn any exception into a refusal.
                    formatter.read(message, original.type());
                    read++;
                } catch (MessageQueueException e) {
                    assertThat(e.getMessage())
                            .as("seed %d", SEED)
                            .doesNotContain("\n")
                            .doesNotContain("thread's stack");
                    refused++;
                } catch (RuntimeException e) {
                    throw new AssertionError(
                            "seed " + SEED + ", body " + HexFormat.of().formatHex(body), e);
                }
            }
        }
        assertThat(read).isGreaterThan(ROUNDS / 4);
        assertThat(refused).isGreaterThan(ROUNDS);
    }

    private static List<Original> originals(String ending, Formatter formatter) {
        return Stream.concat(
                        SamplesTest.values().entrySet().stream()
                                .filter(each -> each.getKey().endsWith(ending))
                                .map(each -> new Original(
                                        sample(each.getKey()), each.getValue().getClass())),
                        PeerCases.all().stream()
                                .filter(each -> each.file().endsWith(ending))
                                .map(each -> new Original(
                                        each.sent() == null
                                                ? binary(resource("dotnet/" + each.file()))
                                                : written(formatter, each.sent()),
                                        each.asked())))
                .toList();
    }

    private static byte[] damaged(byte[] body, Random random) {
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(body.length);
            int from = random.nextInt(body.length);
            int span = Math.min(1 + random.nextInt(12), body.length - Math.max(at, from));
            switch (random.nextInt(5)) {
                case 0 -> body[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> body[at] = (byte) random.nextInt(20); // Kinds of record, and ids.
                case 2 -> Arrays.fill(body, at, at + Math.min(span, 4), (byte) (random.nextBoolean() ? 0x7F : 0xFF));
                case 3 -> System.arraycopy(body, from, body, at, span);
                default -> System.arraycopy(body, at + span, body, at, body.length - at - span);
            }
        }
        return random.nextInt(20) == 0 ? Arrays.copyOf(body, random.nextInt(body.length)) : body;
    }
}
