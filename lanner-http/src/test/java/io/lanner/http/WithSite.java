package io.lanner.http;

import io.lanner.MessageQueue;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a site of its own, with the queue {@code q}. */
abstract class WithSite {
    static final String SEND = "/api/messages?queue=q";
    static final String RECEIVE = "/api/receive?queue=q";

    @TempDir
    Path directory;

    Site site;
    MessageQueue queue;

    @BeforeEach
    void start() {
        start(Bounds.STANDARD);
    }

    private void start(Bounds bounds) {
        site = new Site(directory.resolve("shop"), "shop", bounds);
        queue = site.manager.ensureQueue("q");
    }

    void restart(Bounds bounds) {
        site.close();
        start(bounds);
    }

    /** Whatever a test has done, the memory that it took has to be free again. */
    @AfterEach
    void stop() {
        site.close();
        site.gates.reserve(96 << 20);
    }

    Site.Answer settle(String lease, String how) throws Exception {
        return site.post("/api/leases/" + lease + "/" + how);
    }

    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
