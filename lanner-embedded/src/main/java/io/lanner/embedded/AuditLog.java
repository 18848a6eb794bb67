package io.lanner.embedded;

import io.lanner.client.Threads;
import io.lanner.engine.access.AuditEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes audit events as JSON lines, on a thread of its own. Administration has files of its own, so that no flood of sign-ins
 * or refusals can push it out.
 */
final class AuditLog implements Consumer<AuditEvent> {
    static final String DIRECTORY = "audit";

    private static final long FILE_BYTES = 16 << 20;
    private static final int OLD_FILES = 9;
    private static final int WAITING = 16_384;
    private static final int ACCESS_EVENTS_PER_SECOND = 1000;

    private final Path directory;
    private final long fileBytes;
    private final ExecutorService writer = Threads.pool("lanner-audit", 1);
    private final Trail administration = new Trail("administration");
    private final Trail access = new Trail("access");
    private long second;
    private int inThatSecond;

    AuditLog(Path dataDirectory) {
        this(dataDirectory, FILE_BYTES);
    }

    AuditLog(Path dataDirectory, long fileBytes) {
        this.directory = dataDirectory.resolve(DIRECTORY);
        this.fileBytes = fileBytes;
    }

    @Override
    public void accept(AuditEvent event) {
        if (event.kind() == AuditEvent.Kind.ADMINISTRATION) {
            administration.add(event);
            return;
        }
        long now = TimeUnit.MILLISECONDS.toSeconds(event.timeMs());
        inThatSecond = now == second ? inThatSecond + 1 : 1;
        second = now;
        if (inThatSecond <= ACCESS_EVENTS_PER_SECOND) {
            access.add(event);
        } else {
            access.omitted.incrementAndGet();
        }
    }

    /** Waits until all is written. */
    void close() {
        Threads.drain(writer);
    }

    private final class Trail {
        /** How many were not written. The next line that is says so. */
        final AtomicLong omitted = new AtomicLong();

        private final String name;
        private final ArrayBlockingQueue<AuditEvent> waiting = new ArrayBlockingQueue<>(WAITING);
        private final AtomicBoolean writeIsComing = new AtomicBoolean();

        Trail(String name) {
            this.name = name;
        }

        void add(AuditEvent event) {
            if (!waiting.offer(event)) {
                omitted.incrementAndGet();
            }
            if (!writeIsComing.getAndSet(true)) {
                writer.execute(this::write);
            }
        }

        private void write() {
            writeIsComing.set(false);
            List<AuditEvent> events = new ArrayList<>();
            waiting.drainTo(events);
            if (events.isEmpty()) {
                return;
            }
            long missed = omitted.getAndSet(0);
            try {
                Files.write(current(), linesOf(events, missed), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                if (missed == 0) {
                    System.getLogger(AuditLog.class.getName())
                            .log(Level.WARNING, "Cannot write the audit log in " + directory + ": " + e);
                }
                omitted.addAndGet(missed + events.size());
            }
        }

        private Path current() throws IOException {
            if (Files.notExists(directory)) {
                OwnerOnly.restrict(Files.createDirectory(directory));
            }
            if (Files.exists(file(0)) && Files.size(file(0)) >= fileBytes) {
                for (int age = OLD_FILES; age > 0; age--) {
                    if (Files.exists(file(age - 1))) {
                        Files.move(file(age - 1), file(age), StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            }
            return file(0);
        }

        private Path file(int age) {
            return directory.resolve(name + (age == 0 ? "" : "." + age) + ".log");
        }
    }

    private static byte[] linesOf(List<AuditEvent> events, long missed) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (AuditEvent event : events) {
            boolean first = lines.size() == 0;
            try (JsonGenerator json = Json.FACTORY.createGenerator(ObjectWriteContext.empty(), lines)) {
                json.writeStartObject()
                        .writeStringProperty(
                                "time", Instant.ofEpochMilli(event.timeMs()).toString())
                        .writeStringProperty(
                                "event",
                                event.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .writeStringProperty("user", event.user())
                        .writeStringProperty("from", event.from())
                        .writeStringProperty("what", event.what());
                if (first && missed > 0) {
                    json.writeNumberProperty("omittedBefore", missed);
                }
                json.writeEndObject();
            }
            lines.write('\n');
        }
        return lines.toByteArray();
    }

    /** A class apart, so that a run with no event never loads the library. */
    private static final class Json {
        static final JsonFactory FACTORY = new JsonFactory();
    }
}
