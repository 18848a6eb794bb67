package io.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalInt;

/** Reaches the queue manager that runs in a data directory, as its owner, on whatever port it has now. */
public final class LocalDialer implements Dialer {
    public static final String TOKEN_FILE = "owner.token";

    private final Path directory;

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
            InetSocketAddress address = Endpoints.read(directory);
            Credential owner = new Credential(Trustees.OWNER, Decoder.text(readToken(directory)));
            return new Line(new SocketTransport(address, null), owner, false, OptionalInt.of(address.getPort()));
        } catch (NoSuchFileException e) {
            throw new IOException("there is no " + e.getFile(), e);
        } catch (AccessDeniedException e) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED, "cannot read " + e.getFile() + "; run as the user who owns it", e);
        }
    }

    @Override
    public String toString() {
        return directory.toString();
    }
}
