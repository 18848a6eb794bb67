package io.lanner.http;

import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.core.wire.LookupIds;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.Values;

/** Reads the query parameters that pick some of a queue's messages. */
final class Filters {
    private Filters() {}

    static MessageFilter read(Fields query) {
        MessageFilter filter = new MessageFilter();
        query.parsed("id", MessageId::parse).ifPresent(filter::id);
        query.number("notAfter", 0, LookupIds.BEYOND).ifPresent(filter::notAfter);
        query.text("label").ifPresent(filter::label);
        query.parsed("labelContains", Values::notEmpty).ifPresent(filter::labelContains);
        query.text("correlationId").ifPresent(filter::correlationId);
        query.parsed("header", Values::pair).ifPresent(header -> filter.header(header.getKey(), header.getValue()));
        query.parsed(
                "property",
                text -> filter.property(
                        Values.pair(text).getKey(), Values.pair(text).getValue()));
        query.duration("olderThan").ifPresent(filter::olderThan);
        query.parsed("reason", text -> Values.named(Acknowledgment.class, text)).ifPresent(filter::reason);
        query.parsed("destination", Address::parse).ifPresent(filter::destination);
        query.parsed("bodyContains", Values::notEmpty).ifPresent(filter::bodyContains);
        query.parsed("contains", Values::notEmpty).ifPresent(filter::containsAnywhere);
        return filter;
    }
}
