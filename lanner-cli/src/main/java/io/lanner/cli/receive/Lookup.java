package io.lanner.cli.receive;

import io.lanner.LookupAction;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.MessageId;
import io.lanner.core.wire.LookupIds;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.Optional;

/** One message that is asked for by a key, or by its place. */
interface Lookup {
    Optional<Message> peek(MessageQueue queue, Duration timeout);

    Optional<Message> receive(MessageQueue queue, Duration timeout, Transaction transaction);

    record ById(MessageId id) implements Lookup {
        @Override
        public Optional<Message> peek(MessageQueue queue, Duration timeout) {
            return queue.peekById(id, timeout);
        }

        @Override
        public Optional<Message> receive(MessageQueue queue, Duration timeout, Transaction transaction) {
            return queue.receiveById(id, timeout, transaction);
        }

        @Override
        public String toString() {
            return id.toString();
        }
    }

    record ByCorrelationId(String id) implements Lookup {
        @Override
        public Optional<Message> peek(MessageQueue queue, Duration timeout) {
            return queue.peekByCorrelationId(id, timeout);
        }

        @Override
        public Optional<Message> receive(MessageQueue queue, Duration timeout, Transaction transaction) {
            return queue.receiveByCorrelationId(id, timeout, transaction);
        }

        @Override
        public String toString() {
            return "with the correlation id " + id;
        }
    }

    /** It never waits. */
    record ByLookupId(LookupAction action, long id) implements Lookup {
        static Lookup parse(String text) {
            String[] parts = text.split(":", 2);
            if (parts.length == 1 && text.strip().matches("\\d+")) {
                return new ByLookupId(LookupAction.CURRENT, number(text));
            }
            LookupAction action = Values.named(LookupAction.class, parts[0]);
            if ((action == LookupAction.FIRST || action == LookupAction.LAST) != (parts.length == 1)) {
                throw new IllegalArgumentException("write it as a number, first, last, next:NUMBER or previous:NUMBER");
            }
            return new ByLookupId(action, parts.length == 1 ? 0 : number(parts[1]));
        }

        private static long number(String text) {
            return Values.number(text, 0, LookupIds.BEYOND - 1);
        }

        @Override
        public Optional<Message> peek(MessageQueue queue, Duration timeout) {
            return queue.peekByLookupId(action, id);
        }

        @Override
        public Optional<Message> receive(MessageQueue queue, Duration timeout, Transaction transaction) {
            return queue.receiveByLookupId(action, id, transaction);
        }

        @Override
        public String toString() {
            return "at that lookup id";
        }
    }
}
