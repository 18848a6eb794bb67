package io.lanner.client;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The file in which a running queue manager says where it listens. */
public final class Endpoints {
    public static final String FILE = "endpoints.json";

    private static final String LOOPBACK = "127.0.0.1";

    private Endpoints() {}

    public static String toJson(InetSocketAddress address, Map<String, Integer> otherPorts) {
        return toJson(address, otherPorts, false);
    }

    /** With {@code tls}, the other ports take only that. */
    public static String toJson(InetSocketAddress address, Map<String, Integer> otherPorts, boolean tls) {
        StringBuilder others = new StringBuilder();
        otherPorts.forEach(
                (name, port) -> others.append(",\"").append(name).append("\":").append(port));
        return "{\"host\":\"" + address.getAddress().getHostAddress() + "\",\"port\":" + address.getPort() + others
                + (tls ? ",\"tls\":true" : "") + "}\n";
    }

    /** Where the HTTP API and the console are; empty if they are off. */
    public static Optional<URI> httpUrl(Path directory) throws IOException {
        Map<String, String> values = values(directory);
        String host = values.getOrDefault("host", LOOPBACK).replaceAll("%.*", "");
        return Optional.ofNullable(values.get("httpPort"))
                .map(port -> URI.create((values.containsKey("tls") ? "https://" : "http://")
                        + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/"));
    }

    static InetSocketAddress read(Path directory) throws IOException {
        Map<String, String> values = values(directory);
        try {
            return new InetSocketAddress(
                    InetAddress.getByName(values.getOrDefault("host", LOOPBACK)),
                    Integer.parseInt(values.getOrDefault("port", "0")));
        } catch (IllegalArgumentException e) {
            throw garbled(directory, e);
        }
    }

    private static Map<String, String> values(Path directory) throws IOException {
        Map<String, String> values = new HashMap<>();
        // The streaming parser starts many times sooner than a mapper.
        try (JsonParser json = new JsonFactory()
                .createParser(ObjectReadContext.empty(), Files.readAllBytes(directory.resolve(FILE)))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue()) {
                    values.put(json.currentName(), json.getString());
                }
            }
            return values;
        } catch (JacksonException e) {
            throw garbled(directory, e);
        }
    }

    private static IOException garbled(Path directory, Exception cause) {
        return new IOException(directory.resolve(FILE) + " is garbled", cause);
    }
}
