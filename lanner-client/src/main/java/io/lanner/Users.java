package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.UserInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Verifier;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;

/**
 * Who can sign in to this queue manager. Names ignore letter case. A change holds at once, for open connections too. All but
 * reading one's own entry and setting one's own password takes an administrator. One whose name starts with {@code enterprise:} is kept in the directory, and can sign in
 * on every member.
 */
public final class Users {
    private final Session session;

    Users(Session session) {
        this.session = session;
    }

    /** Sorted by name, and without the owner. */
    public List<UserInfo> list() {
        return Pages.all(
                UserInfo::name,
                after -> session.call(new AccessRequest.ListUsers(after), Reply.Users.class)
                        .users());
    }

    /** One who has no rights yet. The password is hashed here, which takes a good part of a second. */
    public void add(String name, String password) {
        add(name, Optional.of(password), false);
    }

    /** Without a password, only a token, a certificate or the directory server signs it in. */
    public void add(String name, Optional<String> password, boolean administrator) {
        change(new AccessRequest.AddUser(
                Trustees.checkUser(name), password.map(Users::hash).orElse(null), administrator));
    }

    /** With its tokens, its place in groups and its entries in access lists. Its queues become the owner's. */
    public void remove(String name) {
        change(new AccessRequest.RemoveUser(name));
    }

    /** Connections that used the old one end, this one too. */
    public void setPassword(String name, String password) {
        change(new AccessRequest.SetPassword(name, hash(password)));
    }

    public void removePassword(String name) {
        change(new AccessRequest.SetPassword(name, null));
    }

    /** A disabled user keeps its rights, and none of its credentials works. */
    public void setDisabled(String name, boolean disabled) {
        change(new AccessRequest.SetDisabled(name, disabled));
    }

    /** From now on, whoever has that certificate's key signs in as the user, whoever has issued it. */
    public void addCertificate(String name, X509Certificate certificate) {
        addCertificate(name, Digests.fingerprint(certificate));
    }

    /** The fingerprint is the certificate's SHA-256, in hex. */
    public void addCertificate(String name, String fingerprint) {
        change(new AccessRequest.SetCertificate(name, fingerprint, true));
    }

    public void removeCertificate(String name, String fingerprint) {
        change(new AccessRequest.SetCertificate(name, fingerprint, false));
    }

    private void change(AccessRequest.Change change) {
        change(session, change);
    }

    static void change(Session session, AccessRequest.Change change) {
        session.call(change.isEnterprises() ? new Amendment.Account(change) : change, Reply.Done.class);
    }

    private static Verifier hash(String password) {
        if (password.isBlank()
                || password.length() > Protocol.PASSWORD_CHARS
                || password.strip().startsWith(Protocol.TOKEN_PREFIX)
                || password.chars().anyMatch(Character::isISOControl)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a password is 1 to " + Protocol.PASSWORD_CHARS + " printable characters, and does not start with "
                            + Protocol.TOKEN_PREFIX);
        }
        byte[] salt = new byte[Verifier.SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        return Verifier.Secret.of(password, Bytes.of(salt), Verifier.ITERATIONS).verifier();
    }
}
