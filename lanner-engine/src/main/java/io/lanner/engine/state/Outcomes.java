package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What became of one session's commands, kept until its client has seen it. Commands run in order and nearly all end
 * in a plain "done", so one number and the exceptions are enough.
 */
public final class Outcomes {
    private final long number;
    private final UUID session;
    private final TreeMap<Long, Reply> unusual = new TreeMap<>();
    private long lastCommand;

    Outcomes(long number, UUID session) {
        this.number = number;
        this.session = session;
    }

    /** Stands for the session in the log. */
    public long number() {
        return number;
    }

    public UUID session() {
        return session;
    }

    public boolean hasRun(long command) {
        return command <= lastCommand;
    }

    public Reply replyTo(long command) {
        return unusual.getOrDefault(command, Reply.DONE);
    }

    public int unusualCount() {
        return unusual.size();
    }

    /** For a command that is worth no log entry: this holds until the queue manager stops. */
    public void noteDone(long command) {
        lastCommand = command;
    }

    void record(long command, long oldestUnanswered, Reply reply) {
        lastCommand = command;
        while (!unusual.isEmpty() && unusual.firstKey() < oldestUnanswered) {
            unusual.pollFirstEntry();
        }
        if (!(reply instanceof Reply.Done)) {
            unusual.put(command, reply);
        }
    }

    void save(Encoder out) {
        out.putLong(number).putUuid(session).putLong(lastCommand).putInt(unusual.size());
        for (Map.Entry<Long, Reply> each : unusual.entrySet()) {
            each.getValue().encode(out.putLong(each.getKey()));
        }
    }

    static Outcomes restore(Decoder in) {
        Outcomes outcomes = new Outcomes(in.getLong(), in.getUuid());
        outcomes.lastCommand = in.getLong();
        for (int left = in.getInt(); left > 0; left--) {
            outcomes.unusual.put(in.getLong(), Reply.decode(in));
        }
        return outcomes;
    }
}
