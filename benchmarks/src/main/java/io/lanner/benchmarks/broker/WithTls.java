package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lanner with a certificate, so that its clients can ask for TLS on loopback. */
public record WithTls(Lanner lanner) implements LannerVariant {
    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        String certificate = endpoint.certificate().toString();
        String key = directory.resolve("tls.key").toString();
        List<String> openssl = new ArrayList<>(List.of(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=benchmark".split(" ")));
        openssl.addAll(List.of("-addext", "subjectAltName=IP:" + Endpoint.HOST, "-out", certificate, "-keyout", key));
        if (new ProcessBuilder(openssl)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IOException("openssl cannot make a certificate");
        }
        return new WithSettings(lanner, Map.of("LANNER_TLS_CERTIFICATE", certificate, "LANNER_TLS_KEY", key))
                .configure(directory, endpoint);
    }
}
