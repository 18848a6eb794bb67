package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Trustees;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a request's {@code Authorization} header holds. With no header the secret is empty, and its certificate has to do. */
record Authorization(String user, String secret) {
    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";

    /** Empty if there is none. */
    static String headerOf(HttpServerRequest request) {
        return Objects.requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
    }

    /** Empty for a header of another form. */
    static String bearerIn(String header) {
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
    }

    /** Null for one that is of no known form. */
    static @Nullable Authorization parse(String header) {
        if (header.isEmpty()) {
            return new Authorization("", "");
        }
        if (!bearerIn(header).isEmpty()) {
            return new Authorization(Trustees.OWNER, bearerIn(header));
        }
        if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return null;
        }
        try {
            String pair = new String(
                    Base64.getDecoder().decode(header.substring(BASIC.length()).strip()), UTF_8);
            int colon = pair.indexOf(':');
            return colon < 0 ? null : unlessEmpty(pair.substring(0, colon), pair.substring(colon + 1));
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    /** A browser adds a certificate or a remembered password by itself, also to what another site's page asks for. */
    static boolean mayBeForged(HttpServerRequest request, String header) {
        if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return false;
        }
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return (site != null && site.endsWith("-site"))
                || (origin != null && !origin.endsWith("//" + request.getHeader(HttpHeaders.HOST)));
    }

    private static @Nullable Authorization unlessEmpty(String user, String secret) {
        return secret.isEmpty() ? null : new Authorization(user, secret);
    }

    @Override
    public String toString() {
        return "Authorization";
    }
}
