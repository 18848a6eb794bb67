package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Notary;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Takes a token to the machine that gave it out, and comes back a member. */
final class Joining {
    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Membership membership;

    Joining(Context context, Links links, Membership membership) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
        this.membership = membership;
    }

    /** Answers with the controller's name. */
    void join(Token token, String wantedName, Consumer<Reply> answer) {
        if (roster.hasJoined()) {
            answer.accept(asMember(token));
            return;
        }
        String name =
                MachineNames.checkName(wantedName.isEmpty() ? context.state().name() : wantedName);
        if (roster.identity().key().length() == 0) {
            Notary.Keys keys = context.uplink().notary().newKeys();
            context.journal().apply(new EnterpriseChange.Identity(keys.secret(), keys.key(), Bytes.EMPTY, Bytes.EMPTY));
        }
        LinkFrame.Join request = new LinkFrame.Join(
                token.secret(),
                context.state().id(),
                name,
                roster.identity().key(),
                roster.newestSealingKey(),
                context.uplink().network().addresses());
        new Dialling(
                context,
                links,
                Addresses.standard(token.addresses()),
                key -> Token.digest(key).equals(token.controllerDigest())) {
            @Override
            void onReached(Link link, String address) {
                List<Member> members = new ArrayList<>();
                link.onClosed = reason -> answer.accept(
                        new Reply.Failed(ErrorCode.ACCESS_DENIED, "cannot join through " + address + ": " + reason));
                link.greeter = frame -> {
                    if (frame instanceof LinkFrame.Members more && members.size() < Caps.MEMBERS) {
                        members.addAll(more.members());
                    } else if (frame instanceof LinkFrame.Admitted admitted) {
                        Reply reply = settle(token, request, admitted, members, address);
                        link.onClosed = reason -> answer.accept(reply);
                        links.close(link, "");
                    } else {
                        throw Handshakes.unexpected(frame);
                    }
                };
                link.send(request);
            }

            @Override
            void onExhausted(String reasons) {
                answer.accept(new Reply.Failed(
                        ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE,
                        "cannot reach the machine that gave out the token (" + reasons
                                + "); it has to be running, with a --bind address that this one can dial"));
            }
        }.start();
    }

    private Reply settle(
            Token token, LinkFrame.Join request, LinkFrame.Admitted admitted, List<Member> members, String address) {
        if (roster.hasJoined()) {
            return asMember(token);
        }
        Member controller =
                members.stream().filter(Member::controller).findFirst().orElse(null);
        if (controller == null
                || members.stream()
                        .noneMatch(member -> member.id().equals(context.state().id()))) {
            throw Decoder.garbled("the roster lacks one of the two machines");
        }
        EnterpriseChange.Identity own = roster.identity();
        Journal journal = context.journal();
        journal.apply(new EnterpriseChange.Renamed(request.id(), request.name()));
        journal.apply(new EnterpriseChange.Identity(own.secret(), own.key(), admitted.authority(), Bytes.EMPTY));
        String gateway = controller.addresses().contains(address) ? "" : address;
        journal.apply(new EnterpriseChange.Acquaintance(controller.id(), List.of(), gateway));
        // These two first: the whole roster might not fit one log entry, and the first link would bring the rest.
        membership.publish(
                members.stream()
                        .filter(member -> member.controller() || member.id().equals(request.id()))
                        .toList(),
                null);
        for (Member member : members) {
            context.journal().commit();
            if (member.supersedes(roster.member(member.id()))) {
                journal.apply(new EnterpriseChange.MemberKnown(member));
            }
        }
        membership.announce();
        return new Reply.Text(controller.name());
    }

    private Reply asMember(Token token) {
        Member controller = roster.controller();
        Member self = roster.member(context.state().id());
        if (controller != null && self != null && Token.digest(controller.key()).equals(token.controllerDigest())) {
            if (self.controller()) {
                return new Reply.Failed(
                        ErrorCode.INVALID_PARAMETER, "this machine gave out that token; run join on the other one");
            }
            if (!self.removed()) {
                return new Reply.Text(controller.name());
            }
        }
        return new Reply.Failed(
                ErrorCode.INVALID_PARAMETER,
                "this machine belongs to an enterprise already; to leave that one, run: lanner identity reset");
    }
}
