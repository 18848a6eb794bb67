package io.lanner.server;

import io.lanner.embedded.EmbeddedOptions;
import io.lanner.msmq.MsmqOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A server's settings. A port of 0 is any that is free.
 *
 * @param httpPort empty for no HTTP
 * @param httpPortIsDefault whether nobody asked for that port, so that any other will do if it is taken
 * @param httpHosts further names that a Host header may have, in lower case; an IPv6 address is in brackets
 * @param amqpPort empty for no AMQP
 * @param msmq empty for neither of MSMQ's protocols
 * @param tls empty for the data directory's own
 * @param replicas empty for a lone queue manager
 * @param stopTimeout how long a stop waits for triggers' actions
 */
public record ServerOptions(
        EmbeddedOptions embedded,
        InetAddress bind,
        List<String> advertised,
        Optional<Integer> httpPort,
        boolean httpPortIsDefault,
        List<String> httpHosts,
        Optional<Integer> amqpPort,
        Optional<MsmqOptions> msmq,
        Optional<TlsFiles> tls,
        Optional<Ldap> ldap,
        Optional<Replicas> replicas,
        Duration stopTimeout,
        Logs logs) {
    public static final int HTTP_PORT = 18080;

    /** On loopback only the native listener offers it, to directory users and certificates. */
    boolean gatewaysUseTls() {
        return !bind.isLoopbackAddress();
    }

    boolean needsCertificate() {
        return gatewaysUseTls() || tls.isPresent() || ldap.isPresent();
    }

    /** With the ports that were chosen for it, and the address at which others reach it. */
    ServerOptions settled(
            InetSocketAddress listener, Optional<Integer> http, Optional<Integer> amqp, List<String> reachedAt) {
        return new ServerOptions(
                embedded.withListener(listener),
                bind,
                reachedAt,
                http,
                false,
                httpHosts,
                amqp,
                msmq,
                tls,
                ldap,
                replicas,
                stopTimeout,
                logs);
    }

    /** No files means none are written. */
    public record Logs(long fileBytes, int files) {}

    /** As {@link io.lanner.cluster.ReplicaOptions}, with the secret still in its file. */
    public record Replicas(String name, List<String> all, String own, Path secretFile) {}

    /** In PEM. They may be one file. */
    public record TlsFiles(Path certificate, Path key) {}

    /**
     * A directory server.
     *
     * @param searcher who looks people up; empty to do that anonymously
     * @param filter what a person's entry has to fit
     * @param trust empty for the JDK's authorities
     */
    public record Ldap(
            URI url, String base, Optional<Searcher> searcher, Optional<String> filter, Optional<Path> trust) {}

    /** A directory server's account. Its password is in a file, to keep it out of process lists and triggers' environments. */
    public record Searcher(String name, Path passwordFile) {}
}
