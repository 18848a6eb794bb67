package io.lanner.http;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Selector;
import io.lanner.fuzz.Subject;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A request's query, headers and JSON, read as a message's properties. Each byte of the first two is a character. */
public final class HttpSubjects {
    private HttpSubjects() {}

    public static Subject percent() {
        return Subject.ofBytes("Percent", HttpSubjects::pairs, Subject.utf8("a=b+c&%C3%A9=é%25&d"));
    }

    public static Subject authorization() {
        return Subject.ofText(
                "Authorization", header -> Authorization.parse(header) != null, "Bearer lnr_a", "basic YTpiOmM=");
    }

    public static Subject cursor() {
        return Subject.ofText(
                "CursorToken",
                text -> {
                    Selector.Unseen cursor;
                    try {
                        cursor = CursorToken.parse(text);
                    } catch (IllegalArgumentException e) {
                        return false;
                    }
                    same(
                            7L,
                            CursorToken.parse(CursorToken.past(cursor, 7))
                                    .passed()
                                    .get(0));
                    return true;
                },
                "start",
                "4-0-0-0-0-9-0-0-0");
    }

    public static Subject query() {
        return Subject.ofBytes(
                "query",
                input -> reads(() -> Fields.ofQuery(new String(input, ISO_8859_1)), HttpSubjects::properties),
                Subject.utf8(
                        "label=a%20b&priority=7&express=true&extension=AQI%3D&headers=a%3Db&delay=1.5s",
                        "administrationQueue=admin&acknowledge=all,full_receive&appSpecific=-1&timeToBeReceived=2d"));
    }

    public static Subject headers() {
        return Subject.ofBytes(
                "headers",
                input -> reads(
                        () -> Fields.ofHeaders(Stream.of(new String(input, ISO_8859_1).split("\n", -1))
                                .map(line -> line.split(":", 2))
                                .map(header -> Map.entry(header[0], header[header.length - 1]))
                                .toList()),
                        HttpSubjects::properties),
                Subject.utf8("Host:a\nLanner-Label:%C3%A9\nlanner-response-queue:b/c\nLanner-Headers:a=b&c=d\n"
                        + "Lanner-Time-To-Reach-Queue:5m\nLanner-Dead-Letter:false\nLanner-Body-Type:8"));
    }

    public static Subject json() {
        return Subject.ofBytes(
                "JSON",
                input -> reads(() -> Fields.ofJson(Bytes.of(input)), fields -> {
                    fields.fingerprint();
                    fields.objects("messages", each -> Draft.read(each.address("queue"), each));
                    fields.strings("leases", String::strip);
                    fields.quota("quota");
                }),
                Subject.utf8("{\"quota\": null, \"leases\": [\"a\", \"\\ud83d\\ude80\"]}", """
                        {"messages": [{"queue": "a", "body": "b", "label": "c", "priority": 1, "journal": true,
                          "headers": {"d": "e"}, "delayMs": 5, "timeToBeReceivedMs": 6, "timeToReachQueueMs": 7},
                          {"queue": "f", "bodyBase64": "AQI=", "correlationId": "g", "contentType": "h"}]}"""));
    }

    private static boolean pairs(byte[] input) {
        Map<String, String> pairs;
        try {
            pairs = Percent.decodePairs(new String(input, ISO_8859_1));
        } catch (IllegalArgumentException e) {
            return false;
        }
        same(pairs, Percent.decodePairs(Percent.encodePairs(pairs)));
        return true;
    }

    private static void properties(Fields fields) {
        MessageBuilder message = Message.builder();
        Draft.readProperties(fields, message);
        message.build();
    }

    private static boolean reads(Supplier<Fields> source, Consumer<Fields> reader) {
        try {
            Fields fields = source.get();
            reader.accept(fields);
            fields.finish();
            return true;
        } catch (Problem | MessageQueueException e) {
            claim(Problem.of(e).status / 100 == 4, "the status blames the client");
            return false;
        }
    }
}
