package io.lanner.gateway.connector;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.json.Sizes;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries messages between a queue and mail, or another broker. Its password is kept apart. */
public record Connector(
        String name, Kind kind, String queue, Map<Option, List<String>> options, boolean hasPassword, boolean enabled) {
    private static final int USUAL_BYTES = 25 << 20;

    public Connector {
        require(
                name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}"),
                "a connector's name is 1 to 64 letters, digits, - _ or . such as order-mail");
        queue = Address.parse(queue).toString();
        Map<Option, List<String>> checked = new EnumMap<>(Option.class);
        options.forEach((option, values) -> {
            if (!values.isEmpty()) {
                require(kind.options().contains(option), kind.key() + " has no setting " + option.key());
                require(values.size() == 1 || option.repeats(), option.key() + " takes one value");
                checked.put(
                        option,
                        values.stream().map(value -> check(option, value)).toList());
            }
        });
        kind.required().forEach(option -> require(checked.containsKey(option), kind.key() + " needs " + option.key()));
        options = Collections.unmodifiableMap(checked);
        require(
                !hasPassword || checked.containsKey(Option.USER) || checked.containsKey(Option.PASSWORD_PROPERTY),
                "a password needs a user");
        require(
                hasPassword
                        || !(checked.containsKey(Option.PASSWORD_PROPERTY)
                                || (kind != Kind.JMS && checked.containsKey(Option.USER))),
                "it needs a password");
        require(
                !hasPassword
                        || !List.of("none").equals(checked.get(Option.TLS))
                        || List.of(List.of("localhost"), List.of("127.0.0.1"), List.of("::1"))
                                .contains(checked.getOrDefault(Option.HOST, List.of())),
                "a password is sent to another computer only over TLS");
    }

    private static String check(Option option, String value) {
        try {
            return option.check(value);
        } catch (IllegalArgumentException e) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, option.key() + ": " + e.getMessage(), e);
        }
    }

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, rule);
        }
    }

    public List<String> all(Option option) {
        return options.getOrDefault(option, List.of());
    }

    public Optional<String> find(Option option) {
        return all(option).stream().findFirst();
    }

    /** For one that its kind requires. */
    public String get(Option option) {
        return find(option).orElseThrow();
    }

    public int maxBytes() {
        return options.containsKey(Option.MAX_SIZE) ? (int) Sizes.parse(get(Option.MAX_SIZE)) : USUAL_BYTES;
    }

    /** Whether it takes messages from its queue. */
    public boolean isOutward() {
        return kind == Kind.SMTP_OUT || all(Option.DIRECTION).contains("out");
    }

    public Bytes encode() {
        return new Encoder(256)
                .putString(name)
                .putString(kind.name())
                .putString(queue)
                .putList(
                        List.copyOf(options.keySet()),
                        (option, out) -> out.putString(option.name()).putStrings(all(option)))
                .putBoolean(hasPassword)
                .putBoolean(enabled)
                .bytes();
    }

    public static Connector decode(Bytes stored) {
        Decoder in = new Decoder(stored);
        String name = in.getString();
        Kind kind = in.getEnum(Kind.class);
        String queue = in.getString();
        Map<Option, List<String>> options = new EnumMap<>(Option.class);
        in.getList(each -> Map.entry(each.getEnum(Option.class), each.getList(Decoder::getString)))
                .forEach(each -> options.put(each.getKey(), each.getValue()));
        return new Connector(name, kind, queue, options, in.getBoolean(), in.getBoolean());
    }
}
