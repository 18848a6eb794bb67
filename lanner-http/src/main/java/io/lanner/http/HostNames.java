package io.lanner.http;

import io.netty.util.NetUtil;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * The names that a request may give as its host. Any other may be that of a stranger's site, which has been made to resolve to this
 * address so that a browser takes its page for one of ours. An IP address cannot be that.
 */
final class HostNames {
    private static final int DNS_NAME = 2;

    private final Set<String> names = new HashSet<>(Set.of("localhost"));

    /** They may have ports. */
    HostNames(List<String> known) {
        known.forEach(name -> names.add(nameIn(name)));
    }

    /** Inside TLS, the names on the server's certificate count too. */
    boolean accepts(String header, @Nullable SSLSession tls) {
        String name = nameIn(header);
        return names.contains(name)
                || NetUtil.isValidIpV4Address(name)
                || NetUtil.isValidIpV6Address(name)
                || (tls != null && isCertified(name, tls));
    }

    private static String nameIn(String hostAndPort) {
        return hostAndPort.strip().replaceFirst("\\.?(:\\d*)?$", "").toLowerCase(Locale.ROOT);
    }

    private static boolean isCertified(String name, SSLSession tls) {
        try {
            Collection<List<?>> all =
                    tls.getLocalCertificates() != null && tls.getLocalCertificates()[0] instanceof X509Certificate own
                            ? own.getSubjectAlternativeNames()
                            : null;
            String wildcard = name.replaceFirst("^[^.]+", "*");
            return all != null
                    && all.stream()
                            .filter(each -> each.get(0).equals(DNS_NAME))
                            .map(each -> each.get(1).toString())
                            .anyMatch(each -> each.equalsIgnoreCase(name) || each.equalsIgnoreCase(wildcard));
        } catch (CertificateParsingException unreadable) {
            return false;
        }
    }
}
