package io.lanner.client;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The file in which a running queue manager says where it listens. */
public final class Endpoints {
    public static final String FILE = "endpoints.json";

    private Endpoints() {}

    public static String toJson(InetSocketAddress address, Map<String, Integer> otherPorts) {
        StringBuilder others = new StringBuilder();
        otherPorts.forEach(
                (name, port) -> others.append(",\"").append(name).append("\":").append(port));
        return "{\"host\":\"" + address.getAddress().getHostAddress() + "\",\"port\":" + address.getPort() + others
                + "}\n";
    }

    static InetSocketAddress read(Path directory) throws IOException {
        Path file = directory.resolve(FILE);
        String host = "127.0.0.1";
        int port = 0;
        // The streaming parser starts many times sooner than a mapper.
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), Files.readAllBytes(file))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_NUMBER_INT && "port".equals(json.currentName())) {
                    port = json.getIntValue();
                } else if (token == JsonToken.VALUE_STRING && "host".equals(json.currentName())) {
                    host = json.getString();
                }
            }
            return new InetSocketAddress(InetAddress.getByName(host), port);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IOException(file + " is garbled", e);
        }
    }
}
