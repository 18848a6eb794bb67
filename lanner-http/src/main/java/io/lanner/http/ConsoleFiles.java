package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the console's own files. They hold no secret, so anybody may have them. */
final class ConsoleFiles {
    private static final String PREFIX = "/console/";
    private static final Pattern NAME = Pattern.compile("(?:[a-z]{1,20}/)?[a-z-]{1,40}\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html; charset=utf-8",
            "js",
            "text/javascript; charset=utf-8",
            "css",
            "text/css; charset=utf-8",
            "svg",
            "image/svg+xml");

    private static final String PREACT = "/META-INF/resources/webjars/preact/10.28.0/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/preact.js", PREACT + "dist/preact.umd.js",
            "lib/hooks.js", PREACT + "hooks/dist/hooks.umd.js",
            "lib/uplot.js", UPLOT + "dist/uPlot.iife.min.js",
            "lib/uplot.css", UPLOT + "dist/uPlot.min.css");

    /** Nothing from elsewhere, nothing inline, no text turned into markup, and no frame around it. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

    private final Map<String, Buffer> loaded = new HashMap<>();

    static boolean isAskedFor(HttpServerRequest request) {
        String path = request.path();
        return path != null
                && (path.equals("/") || path.startsWith(PREFIX))
                && request.method().equals(HttpMethod.GET);
    }

    void serve(Exchange exchange) {
        String path = exchange.request.path();
        String name = path.equals("/") ? "index.html" : path.substring(PREFIX.length());
        Matcher parts = NAME.matcher(name);
        Buffer content = parts.matches() ? loaded.computeIfAbsent(name, ConsoleFiles::load) : null;
        if (content == null) {
            throw new Problem(404, ErrorCode.NOT_FOUND, "the console has no such file; it starts at /");
        }
        exchange.head(200)
                .putHeader(HttpHeaders.CONTENT_TYPE, TYPES.get(parts.group(1)))
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("Referrer-Policy", "no-referrer")
                .putHeader("Cross-Origin-Resource-Policy", "same-origin");
        exchange.finish(content);
    }

    private static @Nullable Buffer load(String name) {
        try (InputStream in = ConsoleFiles.class.getResourceAsStream(LIBRARIES.getOrDefault(name, "console/" + name))) {
            return in == null ? null : Buffer.buffer(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
