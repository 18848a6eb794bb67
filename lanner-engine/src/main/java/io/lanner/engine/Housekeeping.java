package io.lanner.engine;

import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Member;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Keeps the directory's machines right: this one's addresses, those that a restore has made it forget, and their certificates. */
final class Housekeeping implements LinkService {
    private static final int TICKS_PER_LOOK = 10;

    private final Context context;
    private final Council council;
    private final MachineDrafts drafts;
    private final Chore addresses;
    private final Chore reminders;
    private final Chore tidying;

    /** Each is mentioned once, since the directory may have given its name to another. */
    private final Set<Member> mentioned = new HashSet<>();

    private boolean rosterChanged;
    private long ticks;

    Housekeeping(Context context, Council council, MachineDrafts drafts, Petitions petitions) {
        this.context = context;
        this.council = council;
        this.drafts = drafts;
        this.addresses = new Chore(context, petitions);
        this.reminders = new Chore(context, petitions);
        this.tidying = new Chore(context, petitions);
    }

    @Override
    public void onRosterChanged() {
        rosterChanged = true;
    }

    @Override
    public void tick() {
        if (ticks++ % TICKS_PER_LOOK != 0 || !context.roster().hasJoined()) {
            return;
        }
        if (addresses.isReady()) {
            List<String> now = context.uplink().network().addresses();
            if (!now.isEmpty()
                    && !now.equals(Objects.requireNonNull(context.liveMember(context.self()))
                            .addresses())) {
                addresses.submit(new Motion.Readdress(now), granted -> {});
            }
        }
        if (rosterChanged && reminders.isReady()) {
            remind();
        }
        tidy();
    }

    private void remind() {
        List<Member> forgotten = context.roster().members().stream()
                .filter(member -> !context.listings().knowsOf(member) && !mentioned.contains(member))
                .limit(Caps.MEMBERS_PER_REMINDER)
                .toList();
        rosterChanged = !forgotten.isEmpty();
        if (rosterChanged) {
            reminders.submit(
                    new Motion.Remind(forgotten), granted -> mentioned.addAll(granted ? forgotten : List.of()));
        }
    }

    private void tidy() {
        if (tidying.isReady() && council.leads() && drafts.isUntidy()) {
            tidying.submit(new Motion.Tidy(), granted -> context.turns().soon(this::tidy));
        }
    }
}
