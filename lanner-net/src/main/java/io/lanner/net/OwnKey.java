package io.lanner.net;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;

/** Shows one key and its certificates. They can be replaced at any time, and a handshake that is under way keeps its pair. */
public final class OwnKey extends X509ExtendedKeyManager {
    private record Pair(String alias, PrivateKey secret, List<X509Certificate> chain) {}

    private volatile Pair current;
    private volatile Pair previous;
    private int replacements;

    public OwnKey(PrivateKey secret, List<X509Certificate> chain) {
        current = new Pair("0", secret, chain);
        previous = current;
    }

    public synchronized void replace(PrivateKey secret, List<X509Certificate> chain) {
        previous = current;
        current = new Pair(Integer.toString(++replacements), secret, chain);
    }

    private Pair named(String alias) {
        Pair latest = current;
        return latest.alias().equals(alias) ? latest : previous;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return named(alias).chain().toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return named(alias).secret();
    }

    @Override
    public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
        return current.alias();
    }

    @Override
    public String chooseEngineServerAlias(String type, Principal[] issuers, SSLEngine engine) {
        return current.alias();
    }

    @Override
    public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
        return current.alias();
    }

    @Override
    public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
        return current.alias();
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
        return new String[] {current.alias()};
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
        return new String[] {current.alias()};
    }
}
