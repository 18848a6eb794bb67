package io.lanner.engine;

import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessRequest;
import io.lanner.engine.access.Office;
import io.lanner.engine.access.People;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Listing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the enterprise's users and groups by the rules for a machine's own. Every member has them among its {@link Accounts}. */
final class AccountDrafts {
    private final Context context;

    AccountDrafts(Context context) {
        this.context = context;
    }

    List<Listing> change(AccessRequest.Change request) {
        if (!request.isEnterprises()) {
            throw Office.invalid(
                    "the directory keeps only users and groups whose names start with " + Trustees.ENTERPRISE);
        }
        List<Listing> listings = new ArrayList<>();
        new People(context.office(), change -> translate(change, listings)).change(request);
        return listings;
    }

    private void translate(AccessChange change, List<Listing> listings) {
        if (change instanceof AccessChange.User user) {
            listings.add(account(user.name(), user));
        } else if (change instanceof AccessChange.Membership group
                && group.member().isEmpty()) {
            listings.add(account(group.group(), null));
        } else if (change instanceof AccessChange.Membership set) {
            Listing member = new Listing.GroupMember(set.group(), set.member());
            listings.add(set.present() ? member : new Listing.Gone(member.key()));
        } else {
            String trustee = ((AccessChange.Forgotten) change).trustee();
            context.listings().memberships().stream()
                    .filter(each -> each.group().equals(trustee)
                            || each.member().equals(trustee)
                            || Trustees.withoutMachine(each.member()).equals(trustee))
                    .forEach(each -> listings.add(new Listing.Gone(each.key())));
            listings.add(new Listing.Gone(Listing.Account.keyOf(trustee)));
        }
    }

    private Listing account(String trustee, AccessChange.@Nullable User user) {
        long born = context.directory().find(Listing.Account.keyOf(trustee)) instanceof Listing.Account known
                ? known.born()
                : context.directory().version();
        return new Listing.Account(trustee, born, user);
    }
}
