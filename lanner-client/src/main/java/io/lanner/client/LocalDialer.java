package io.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import javax.net.ssl.SSLContext;

/** Reaches the queue manager that runs in a data directory, as its owner, on whatever port it has now; or whichever of its replicas leads. */
public final class LocalDialer implements Dialer {
    public static final String TOKEN_FILE = "owner.token";

    /** Where each replica takes clients, a line each. Only a replica's directory has it. */
    public static final String REPLICAS_FILE = "replicas.txt";

    /** What the replicas show their clients. */
    public static final String CERTIFICATES_FILE = "replicas.crt";

    private final Path directory;
    private final ReplicaList replicas = new ReplicaList(List.of());

    public LocalDialer(Path directory) {
        this.directory = directory;
    }

    /** The owner's credential, without the line end or byte order mark that an editor may have added. */
    public static Bytes readToken(Path directory) throws IOException {
        Path file = directory.resolve(TOKEN_FILE);
        String token = new String(Files.readAllBytes(file), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        int shortestChars = 32; // Guesses at it are not slowed down, so that the owner can never be locked out.
        if (token.length() < shortestChars) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    file + " holds fewer than " + shortestChars
                            + " characters; delete it and restart the queue manager to get a new one");
        }
        return Bytes.of(token.getBytes(UTF_8));
    }

    @Override
    public Line dial() throws IOException {
        try {
            if (Files.exists(directory.resolve(REPLICAS_FILE))) {
                return dialReplica();
            }
            InetSocketAddress address = Endpoints.read(directory);
            return new Line(
                    new SocketTransport(address, null, false), owner(), false, OptionalInt.of(address.getPort()));
        } catch (NoSuchFileException e) {
            throw new IOException("there is no " + e.getFile(), e);
        } catch (AccessDeniedException e) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED, "cannot read " + e.getFile() + "; run as the user who owns it", e);
        }
    }

    private Credential owner() throws IOException {
        return new Credential(Trustees.OWNER, Decoder.text(readToken(directory)));
    }

    /** Only the directory says who may be dialled. What answers on a port may merely choose among those. */
    private Line dialReplica() throws IOException {
        List<String> known = Files.readAllLines(directory.resolve(REPLICAS_FILE));
        Machine machine = replicas.nextAmong(known);
        InetSocketAddress address = new InetSocketAddress(InetAddress.getByName(machine.host()), machine.port());
        if (address.getAddress().isLoopbackAddress()) {
            return new Line(
                    new SocketTransport(address, null, true), owner(), false, OptionalInt.of(machine.port()), replicas);
        }
        SSLContext context = TlsSettings.STANDARD
                .trusting(directory.resolve(CERTIFICATES_FILE))
                .context();
        return new Line(
                new SocketTransport(address, plain -> SocketTransport.startTls(plain, machine, context), true),
                owner(),
                true,
                OptionalInt.empty(),
                replicas);
    }

    @Override
    public ReplicaList replicas() {
        return replicas;
    }

    @Override
    public String toString() {
        return directory.toString();
    }
}
