package io.lanner.formats;

import io.lanner.Message;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.xml.Prolog;
import io.lanner.formats.xml.XmlBodyReader;
import io.lanner.formats.xml.XmlBodyWriter;
import io.lanner.formats.xml.XmlTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The XML of .NET's XmlMessageFormatter and XmlSerializer. Thread-safe. The annotations of {@code
 * io.lanner.formats.dotnet} state whatever differs from .NET's defaults.
 */
public final class XmlMessageFormatter extends DotNetFormatter {
    private final List<Class<?>> targetTypes;
    private final Map<Class<?>, XmlTypes> typesByAsked = new ConcurrentHashMap<>();

    public XmlMessageFormatter() {
        this(new Class<?>[0]);
    }

    /** Lets a body's root or {@code xsi:type} pick among these, when {@code Object} or a supertype is asked for. */
    public XmlMessageFormatter(Class<?>... targetTypes) {
        super("XML", "application/x-msmq+xml");
        this.targetTypes = List.of(targetTypes);
    }

    @Override
    public boolean canRead(Message message, Class<?> type) {
        if (isPlain(type)) {
            return goesByBodyType(message)
                    && prolog(message).filter(start -> wraps(start, type)).isPresent();
        }
        return (message.contentType().isEmpty() && message.bodyType() == 0) || recognizes(message, type);
    }

    @Override
    public boolean recognizes(Message message, Class<?> type) {
        if (isPlain(type)) {
            // Any bytes at all may be sent as they are, so no look at them can tell that they were wrapped.
            return (type == String.class ? mayBeXml(message) : wrote(message))
                    && prolog(message)
                            .filter(start -> start.declared() && wraps(start, type))
                            .isPresent();
        }
        if (saysXml(message) || !mayBeXml(message)) {
            return saysXml(message);
        }
        // With no type to go by, a first character is too little: any bytes may begin with it.
        return type == Object.class
                ? prolog(message).isPresent()
                : Prolog.startsWithMarkup(head(message, Prolog.BYTES));
    }

    private static boolean wraps(Prolog start, Class<?> type) {
        return start.root().equals((type == String.class ? Scalar.STRING : Scalar.BYTES).xmlName());
    }

    static Optional<Prolog> prolog(Message message) {
        return Prolog.of(head(message, Prolog.BYTES));
    }

    static boolean mayBeXml(Message message) {
        String type = mediaType(message);
        return type.isEmpty()
                || type.equals("text/plain")
                || type.equals(ActiveXMessageFormatter.CONTENT_TYPE)
                || saysXml(message);
    }

    private static boolean saysXml(Message message) {
        String type = mediaType(message);
        return type.endsWith("/xml") || type.endsWith("+xml");
    }

    private static String mediaType(Message message) {
        return message.contentType().split(";", 2)[0].trim().toLowerCase(Locale.ROOT);
    }

    @Override
    @Nullable
    Object decode(byte[] body, int bodyType, Class<?> type) {
        return XmlBodyReader.read(body, typesByAsked.computeIfAbsent(type, asked -> new XmlTypes(asked, targetTypes)));
    }

    @Override
    int encode(Object value, OutputStream body) throws IOException {
        emit(XmlBodyWriter.write(value), body);
        return 0;
    }
}
