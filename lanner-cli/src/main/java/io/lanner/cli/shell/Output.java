package io.lanner.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;

/** Standard output, buffered. Unlike a {@code PrintStream} it reports every failed write. */
public final class Output extends BufferedOutputStream {
    private static final int BUFFER_BYTES = 256 << 10;

    public Output(OutputStream target) {
        super(target, BUFFER_BYTES);
    }

    /** Writes UTF-8 and a line feed on every platform, at once. */
    public void line(String text) throws IOException {
        write(text.getBytes(UTF_8));
        write('\n');
        flush();
    }

    /** Returns when all that was written has left this process and, if this is a file, is on disk. */
    public void sync() throws IOException {
        flush();
        if (out instanceof FileOutputStream stream && isFileWithContent(stream.getChannel())) {
            stream.getChannel().force(false);
        }
    }

    /** Pipes and terminals have no position, and devices no size. Neither can be synced. */
    private static boolean isFileWithContent(FileChannel channel) {
        try {
            return channel.position() > 0 && channel.size() > 0;
        } catch (IOException notSeekable) {
            return false;
        }
    }
}
