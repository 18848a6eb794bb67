package io.lanner.connectors.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.connectors.Work;
import io.lanner.gateway.connector.Option;
import io.lanner.gateway.json.Values;
import jakarta.mail.FetchProfile;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessageRemovedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Store;
import jakarta.mail.UIDFolder;
import jakarta.mail.search.AndTerm;
import jakarta.mail.search.ComparisonTerm;
import jakarta.mail.search.FlagTerm;
import jakarta.mail.search.OrTerm;
import jakarta.mail.search.SearchTerm;
import jakarta.mail.search.SizeTerm;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.eclipse.angus.mail.imap.IMAPStore;

/** Takes a folder's mail in its order. Each is marked only when it is on disk here. */
public final class ImapPoller implements Work {
    private static final int PER_VISIT = 200;

    private final Shift shift;
    private final boolean deletes;

    public ImapPoller(Shift shift) {
        this.shift = shift;
        this.deletes = shift.connector().all(Option.AFTER).contains("delete");
    }

    @Override
    public void run() throws MessagingException, IOException, InterruptedException {
        MailServer server = new MailServer(shift);
        Duration interval =
                Values.duration(shift.connector().find(Option.INTERVAL).orElse("30s"));
        do {
            try (Store store = server.session.getStore(server.protocol)) {
                server.connect(store);
                while (visit((IMAPStore) store) && shift.pause(Duration.ZERO)) {
                    // The library keeps what it has fetched until the folder is closed.
                }
            }
            shift.report("");
        } while (shift.pause(interval));
    }

    /** Says whether there is more. */
    private boolean visit(IMAPStore store) throws MessagingException, IOException {
        IMAPFolder folder = (IMAPFolder)
                store.getFolder(shift.connector().find(Option.FOLDER).orElse("INBOX"));
        folder.open(Folder.READ_WRITE);
        try {
            // In either case one that is too large stays, flagged, and is not looked at again.
            Message[] waiting = folder.search(new AndTerm(
                    new FlagTerm(new Flags(Flags.Flag.DELETED), false),
                    deletes
                            ? new OrTerm(new SearchTerm[] {
                                new FlagTerm(new Flags(Flags.Flag.SEEN), false),
                                new FlagTerm(new Flags(Flags.Flag.FLAGGED), false),
                                new SizeTerm(
                                        ComparisonTerm.LT, shift.connector().maxBytes() + 1)
                            })
                            : new FlagTerm(new Flags(Flags.Flag.SEEN), false)));
            Message[] mails = Arrays.copyOf(waiting, Math.min(waiting.length, PER_VISIT));
            FetchProfile profile = new FetchProfile();
            profile.add(UIDFolder.FetchProfileItem.UID);
            profile.add(FetchProfile.Item.SIZE);
            folder.fetch(mails, profile);
            for (Message mail : mails) {
                take((IMAPMessage) mail, folder);
            }
            // Without that extension, expunging would also destroy what somebody else has only marked.
            if (deletes && mails.length > 0 && store.hasCapability("UIDPLUS")) {
                folder.expunge(mails);
            }
            return waiting.length > mails.length;
        } finally {
            if (folder.isOpen()) {
                folder.close(false);
            }
        }
    }

    private static Flags leftBehind() {
        Flags flags = new Flags(Flags.Flag.SEEN);
        flags.add(Flags.Flag.FLAGGED);
        return flags;
    }

    private void take(IMAPMessage mail, IMAPFolder folder) throws MessagingException, IOException {
        try {
            UnconvertibleException.checkSize(mail.getSizeLong(), shift);
            try (InputStream raw = mail.getMimeStream()) {
                byte[] bytes = raw.readAllBytes();
                if (bytes.length == 0 && mail.getSizeLong() != 0) { // So the library passes on a refusal.
                    throw new MessagingException(
                            "the server has not handed over the mail with the UID " + folder.getUID(mail));
                }
                IncomingMail.deliver(bytes, Map.of(), folder.getUIDValidity() + " " + folder.getUID(mail), shift);
            }
            mail.setFlag(deletes ? Flags.Flag.DELETED : Flags.Flag.SEEN, true);
        } catch (UnconvertibleException tooLarge) {
            String head = String.join("\r\n", Collections.list(mail.getAllHeaderLines())) + "\r\n\r\n";
            IncomingMail.park(
                    head.getBytes(UTF_8),
                    new UnconvertibleException(
                            tooLarge.getMessage() + "; these are its headers, and it stays in the folder"),
                    shift);
            mail.setFlags(leftBehind(), true);
        } catch (MessageRemovedException meanwhile) {
            // Somebody else has deleted it.
        }
    }
}
