package io.lanner.cli;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.server.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A machine that another knows only as an MSMQ machine, and the wires by which it is reached. */
final class MsmqEnd implements AutoCloseable {
    enum Protocol {
        BINARY,
        SRMP
    }

    final String name;
    final Path data;
    private final Wire binary = new Wire();
    private final Wire srmp = new Wire();

    MsmqEnd(String name, Path parent) throws IOException {
        this.name = name;
        this.data = parent.resolve(name);
    }

    Map<Setting, String> settingsBeside(MsmqEnd other) {
        return Map.of(
                Setting.NAME,
                name,
                Setting.MSMQ_PEERS,
                other.name + "=" + other.binary.address(),
                Setting.MSMQ_PORT,
                "0",
                Setting.SRMP_URL,
                url());
    }

    private String url() {
        return "http://" + srmp.address().replace("127.0.0.1", name);
    }

    /** One of its queues, as the other has to write it. */
    String address(Protocol protocol, String queue) {
        return protocol == Protocol.BINARY
                ? name + "/private$/" + queue
                : "FormatName:DIRECT=" + url() + "/msmq/private$/" + queue;
    }

    /** Leads its wires to the ports of the server that runs now. */
    void connect() {
        JsonNode endpoints = JsonMapper.shared().readTree(data.resolve("endpoints.json"));
        binary.leadTo(endpoints.required("msmqPort").asInt());
        srmp.leadTo(endpoints.required("httpPort").asInt());
    }

    void cut() throws IOException {
        binary.cut();
        srmp.cut();
    }

    static void addUser(QueueManager manager) {
        manager.users().add("msmq", Optional.empty(), false);
    }

    static MessageQueue openQueue(QueueManager manager, String name, QueueOptions options) {
        MessageQueue queue = manager.createQueue(name, options);
        queue.permissions().allow("msmq", Rights.SEND);
        return queue;
    }

    @Override
    public void close() throws IOException {
        binary.close();
        srmp.close();
    }
}
