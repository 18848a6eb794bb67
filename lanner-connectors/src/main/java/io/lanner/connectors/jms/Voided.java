package io.lanner.connectors.jms;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.ArrayList;
import java.util.List;

/** The numbers that a bridge has passed over, so that a branch which one provider still holds is not taken for a batch that another has had. */
final class Voided {
    private static final int MOST_RUNS = 64;

    private record Run(long first, long last) {}

    private final List<Run> runs = new ArrayList<>();

    Voided() {}

    Voided(Decoder in) {
        runs.addAll(in.getList(each -> new Run(each.getLong(), each.getLong())));
    }

    Encoder encode(Encoder out) {
        return out.putList(runs, (run, each) -> each.putLong(run.first()).putLong(run.last()));
    }

    /** Each is higher than all before it. */
    void add(long number) {
        boolean follows = !runs.isEmpty() && runs.get(runs.size() - 1).last() == number - 1;
        long first = follows ? runs.remove(runs.size() - 1).first() : number;
        runs.add(new Run(first, number));
        if (runs.size() > MOST_RUNS) {
            runs.remove(0);
        }
    }

    boolean has(long number) {
        if (runs.size() == MOST_RUNS && number < runs.get(0).first()) {
            throw new IllegalStateException("the provider holds its batch " + number
                    + " in doubt, which is too old to be known here; settle that at the provider");
        }
        return runs.stream().anyMatch(run -> run.first() <= number && number <= run.last());
    }
}
