package io.lanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The members that keep the directory and the enterprise's key. Have one, three or five: a change needs most of them. */
public final class Controllers {
    private static final Bytes MAGIC = Bytes.of("Lanner directory 1\n".getBytes(UTF_8));

    private final QueueManager manager;

    Controllers(QueueManager manager) {
        this.manager = manager;
    }

    /** It has to be reachable. Where there are several, each has to run as {@code lanner serve}. */
    public void add(String machine) {
        manager.session.call(new Amendment.SetController(machine, true), Reply.Done.class);
    }

    /** It stays a member, and need not be running. */
    public void remove(String machine) {
        manager.session.call(new Amendment.SetController(machine, false), Reply.Done.class);
    }

    /**
     * Makes this controller the only one, for when most of them are lost for good. Changes that its copy lacks are undone, but for
     * machines that joined or were removed.
     */
    public void recover() {
        manager.session.call(new DirectoryRequest.Recover(), Reply.Done.class);
    }

    /** Writes the directory and <b>the enterprise's secret key</b>. For a controller. The stream is not closed. */
    public void backup(OutputStream to) throws IOException {
        DataOutputStream out = new DataOutputStream(to);
        out.write(MAGIC.toArray());
        DirectoryReply.Page page = null;
        while (page == null || !page.last()) {
            page = manager.session.call(
                    new DirectoryRequest.Backup(page == null ? 0 : page.to()), DirectoryReply.Page.class);
            out.writeInt(page.page().length());
            out.write(page.page().toArray());
        }
        out.writeInt(0);
        out.flush();
    }

    /**
     * Makes this machine the only controller of a backup's enterprise, for when all of them are lost. On a member, its own copy of
     * the directory is kept if that is newer.
     */
    public void restore(InputStream from) throws IOException {
        for (Bytes page : readPages(new DataInputStream(from))) {
            manager.session.call(new DirectoryRequest.Restore(page), Reply.Done.class);
        }
        recover();
    }

    private static List<Bytes> readPages(DataInputStream in) throws IOException {
        if (!Bytes.of(in.readNBytes(MAGIC.length())).hasSameContent(MAGIC)) {
            throw unusable("that is no backup of a directory, or it was altered as text");
        }
        List<Bytes> pages = new ArrayList<>();
        try {
            for (int length; (length = in.readInt()) != 0 || pages.isEmpty(); ) {
                if (length <= 0 || length > Protocol.FRAME_BYTES / 2) {
                    throw unusable("the backup is damaged");
                }
                pages.add(Bytes.of(in.readNBytes(length)));
            }
        } catch (EOFException e) {
            throw unusable("the backup is cut short");
        }
        return pages;
    }

    private static MessageQueueException unusable(String cause) {
        return new MessageQueueException(
                ErrorCode.INVALID_PARAMETER, cause + "; use a whole copy of what lanner directory backup wrote");
    }
}
