package io.lanner.trigger;

import io.lanner.Message;
import java.util.List;

/** An action, for the messages that meet all the conditions. With none, that is every message. */
public record Rule(List<Condition> conditions, Action action) {
    public Rule {
        conditions = List.copyOf(conditions);
    }

    public static Rule always(Action action) {
        return new Rule(List.of(), action);
    }

    public static Rule when(String condition, Action action) {
        return new Rule(List.of(Condition.parse(condition)), action);
    }

    public boolean matches(Message message) {
        return conditions.stream().allMatch(condition -> condition.test(message));
    }
}
