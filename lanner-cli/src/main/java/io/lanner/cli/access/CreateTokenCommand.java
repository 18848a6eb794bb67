package io.lanner.cli.access;

import io.lanner.QueueManager;
import io.lanner.Tokens;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code lanner token create}. */
public final class CreateTokenCommand extends Command {
    private final Argument<String> name =
            syntax.parameter("NAME", Trustees::checkName, "What to list and revoke it by.");
    private final Argument<String> user =
            syntax.option("--user", "USER", "Whom it acts as. Default: whoever makes it.");
    private final Argument<Duration> validity =
            syntax.option("--valid-for", "DURATION", Values::duration, "When it expires. Default: 90d.");
    private final Argument<Map.Entry<String, Rights>> scope = syntax.repeatable(
            "--scope",
            "PATH=RIGHTS",
            CreateTokenCommand::parseScope,
            "Let it use only this queue, and at most these rights; * is every queue. May be repeated.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Prints the token, which cannot be shown again. It serves as a password, or as HTTP's bearer token. It never has a right that its user lacks.",
                "",
                "  lanner token create shop-front --user till-1 --scope orders=send");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Map<String, Rights> queues = new LinkedHashMap<>();
        scope.values().forEach(each -> queues.merge(each.getKey(), each.getValue(), Rights::and));
        try (Connection connection = target.open(shell)) {
            QueueManager manager = connection.manager();
            String token = manager.tokens()
                    .create(
                            name.get(),
                            user.value().orElse(manager.user()),
                            validity.value().orElse(Tokens.DEFAULT_VALIDITY),
                            queues);
            return report(
                    shell,
                    token,
                    json -> json.writeStringProperty("name", name.get()).writeStringProperty("token", token));
        }
    }

    /** A format name has equals signs of its own. */
    private static Map.Entry<String, Rights> parseScope(String text) {
        int at = text.lastIndexOf('=');
        if (at < 1) {
            throw new IllegalArgumentException("write it like orders=send,peek");
        }
        return Map.entry(text.substring(0, at), Rights.parse(text.substring(at + 1)));
    }
}
