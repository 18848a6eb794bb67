package io.lanner.engine.access;

import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.client.PemFiles;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.engine.Recording;
import io.lanner.fuzz.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rights, the names of users and groups, and certificates. */
public final class AccessSubjects {
    private AccessSubjects() {}

    public static List<Subject> all() {
        TrusteeNames names = new TrusteeNames(Recording.emptyState());
        return List.of(
                Subject.ofText("Rights", settles(Rights::parse), "send, Receive", "delete-queue,GenericRead"),
                Subject.ofText("user", settles(Trustees::checkUser), "Zoë.b@shop", "LDAP:O'Neil (HQ)*"),
                Subject.ofText(
                        "trustee",
                        settles(typed -> names.resolve(typed, "shop/alice"::equals)),
                        "Everyone",
                        "user:owner",
                        "Shop\\Alice",
                        "ldap-group:CN=a\\, b+uid=\"x\", dc=#0401ff"),
                Subject.ofBytes("PemFiles", AccessSubjects::readsPem, AccessSubjects::pem));
    }

    /** What is shown can be typed again, and means the same. */
    private static Subject.Check<String> settles(Function<String, Object> parse) {
        return text -> {
            Object value;
            try {
                value = parse.apply(text);
            } catch (MessageQueueException e) {
                return refused(e);
            }
            same(value, parse.apply(value.toString()));
            return true;
        };
    }

    private static boolean readsPem(byte[] input) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzz", ".pem"), input);
        try {
            return !PemFiles.certificatesIn(file).isEmpty();
        } catch (IOException e) {
            return refused(e);
        } finally {
            Files.delete(file);
        }
    }

    private static Stream<byte[]> pem() {
        try (InputStream in = AccessSubjects.class.getResourceAsStream("/seed.pem")) {
            return Stream.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
