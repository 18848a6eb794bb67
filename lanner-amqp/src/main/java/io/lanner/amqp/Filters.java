package io.lanner.amqp;

import io.lanner.amqp.message.MessageSelector;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.qpid.protonj2.types.DescribedType;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.jspecify.annotations.Nullable;

/** The filters that a client may put on a source. */
final class Filters {
    private static final Set<Object> SELECTOR =
            Set.of(Symbol.valueOf("apache.org:selector-filter:string"), UnsignedLong.valueOf(0x0000_468C_0000_0004L));

    private Filters() {}

    /** Null for none. Any other filter is refused: a client that did not check for it would consume what it meant to leave. */
    static @Nullable MessageSelector selectorOf(Source source) {
        List<Object> filters = source.getFilter() == null
                ? List.of()
                : source.getFilter().values().stream().filter(Objects::nonNull).toList();
        if (filters.isEmpty()) {
            return null;
        }
        if (filters.size() == 1
                && filters.get(0) instanceof DescribedType filter
                && SELECTOR.contains(filter.getDescriptor())
                && filter.getDescribed() instanceof String text) {
            return text.isBlank() ? null : new MessageSelector(text);
        }
        throw new MessageQueueException(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                "the only filter is one selector, apache.org:selector-filter:string");
    }
}
