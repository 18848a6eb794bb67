package io.lanner.core.address;

import java.net.URI;
import java.net.URISyntaxException;

/** Reads {@code http[s]://host[:port]/msmq/[private$/]name}, where the name may use percent escapes. */
final class QueueUrls {
    static final String FORM = "DIRECT=HTTP://host/msmq/private$/orders";

    private static final String ROOT = "msmq/";
    private static final String PRIVATE = PathNames.PRIVATE + "/";

    private QueueUrls() {}

    static URI canonical(String text) {
        String url = text.replace('\\', '/');
        String scheme = Ascii.startsWith(url, "https://") ? "https://" : "http://";
        if (!Ascii.startsWith(url, scheme)) {
            throw new Malformed("the URL does not start with http:// or https://", FORM);
        }
        Suffixed authority = Suffixed.split(url.substring(scheme.length()), '/');
        if (authority.stem().indexOf('@') >= 0) {
            throw new Malformed("the URL has a user name", FORM);
        }
        Machine machine = Machine.parse(authority.stem());
        if (machine.isDot()) {
            throw new Malformed("a URL cannot have . as its host", FORM);
        }
        String path = authority.suffix();
        if (path == null || !Ascii.startsWith(path, ROOT)) {
            throw new Malformed("the URL's path does not start with /msmq/", FORM);
        }
        String folder = Ascii.startsWith(path, ROOT + PRIVATE) ? ROOT + PRIVATE : ROOT;
        URI uri = toUri(scheme + machine + '/' + folder + path.substring(folder.length()));
        if (uri.getRawQuery() != null || uri.getRawFragment() != null) {
            throw new Malformed("the URL has a query or a fragment", FORM);
        }
        Names.checkQueue(uri.getPath().substring(1 + folder.length()));
        return uri;
    }

    static Address.Named queueAt(URI canonical) {
        String path = canonical.getPath().substring(1 + ROOT.length());
        boolean isPrivate = path.startsWith(PRIVATE);
        return new Address.Named(
                Machine.parse(canonical.getRawAuthority()),
                isPrivate,
                path.substring(isPrivate ? PRIVATE.length() : 0),
                null,
                false);
    }

    private static URI toUri(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new Malformed(
                    "the URL has a bad escape or a character that needs one", FORM + ", with %20 for a space");
        }
    }
}
