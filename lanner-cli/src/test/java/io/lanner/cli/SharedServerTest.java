package io.lanner.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one server, with HTTP and AMQP. */
abstract class SharedServerTest {
    static SpawnedServer server;

    @BeforeAll
    static void serve(@TempDir Path data) throws IOException {
        server = new SpawnedServer(data);
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }
}
