package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Works out what a motion changes in the directory, or refuses it. Nothing is changed here. */
record Drafts(Context context, MachineDrafts machines, SiteDrafts sites, QueueDrafts queues, AccountDrafts accounts) {
    static Drafts assemble(Context context, Council council) {
        MachineDrafts machines = new MachineDrafts(context, council);
        return new Drafts(
                context,
                machines,
                new SiteDrafts(context, machines),
                new QueueDrafts(context),
                new AccountDrafts(context));
    }

    /** Without what is there already. */
    List<Listing> of(UUID origin, Motion motion) {
        Map<String, Listing> byKey = new LinkedHashMap<>();
        listingsOf(origin, motion).forEach(listing -> byKey.put(listing.key(), listing));
        return byKey.values().stream()
                .filter(listing -> !Objects.equals(
                        listing instanceof Listing.Gone ? null : listing,
                        context.directory().find(listing.key())))
                .toList();
    }

    private List<Listing> listingsOf(UUID origin, Motion motion) {
        if (context.liveMember(origin) == null
                && (context.roster().hasJoined()
                        || !origin.equals(context.self())
                        || !(motion instanceof Motion.Amend))) {
            throw invalid(context.nameOf(origin) + " is no longer a member");
        } else if (motion instanceof Motion.Amend amend) {
            checkRight(origin, amend);
            return listingsOf(amend.amendment());
        } else if (motion instanceof Motion.Publish publish) {
            return queues.publish(origin, publish);
        } else if (motion instanceof Motion.Rekey rekey) {
            return machines.rekey(origin, rekey);
        } else if (motion instanceof Motion.Readdress moved) {
            return machines.readdress(origin, moved.addresses());
        } else if (motion instanceof Motion.Remind remind) {
            return machines.remember(remind.members());
        } else if (!context.listings().isController(origin)) {
            throw new MessageQueueException(ErrorCode.ACCESS_DENIED, "only a controller admits machines");
        }
        return motion instanceof Motion.Enrol enrol ? machines.enrol(enrol.newcomer()) : machines.tidy();
    }

    private List<Listing> listingsOf(Amendment amendment) {
        if (amendment instanceof Amendment.SetList set) {
            return queues.setList(set);
        } else if (amendment instanceof Amendment.SetListMember set) {
            return queues.setMember(set);
        } else if (!context.roster().hasJoined()) {
            throw invalid("this machine belongs to no enterprise; found one with lanner invite, or join one");
        } else if (amendment instanceof Amendment.SetSite set) {
            return sites.setSite(set);
        } else if (amendment instanceof Amendment.LinkSites link) {
            return sites.link(link.link());
        } else if (amendment instanceof Amendment.UnlinkSites unlink) {
            return sites.unlink(unlink);
        } else if (amendment instanceof Amendment.SetMachine set) {
            return sites.place(set);
        } else if (amendment instanceof Amendment.SetGateway set) {
            return sites.setGateway(set);
        } else if (amendment instanceof Amendment.RemoveMachine remove) {
            return machines.remove(remove.name());
        } else if (amendment instanceof Amendment.SetController set) {
            return machines.setController(set);
        }
        return accounts.change(((Amendment.Account) amendment).change());
    }

    /** A member can speak for any user of the enterprise, so only a controller is believed that one is an administrator. */
    private void checkRight(UUID origin, Motion.Amend amend) {
        boolean trusted =
                context.listings().isController(origin) || !context.roster().hasJoined();
        String user = Trustees.on(context.nameOf(origin), amend.user().user());
        boolean ownPassword = amend.amendment() instanceof Amendment.Account account
                && account.change() instanceof AccessRequest.SetPassword set
                && Trustees.checkUser(set.name()).equals(amend.user().user());
        if (!(trusted && (amend.user().administrator() || ownPassword))
                && !context.state().accounts().groupsOf(user).contains(Trustees.ENTERPRISE_ADMINISTRATORS)) {
            String what = "may not " + Deeds.of(amend.amendment());
            context.office().audit(AuditEvent.Kind.REFUSAL, user, "link", what);
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    Texts.shown(user + " " + what + "; run this on "
                            + context.namesOf(context.listings().charter().controllers(), " or ")
                            + ", or allow it there with: lanner group add enterprise:administrators " + user));
        }
    }
}
