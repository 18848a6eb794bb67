package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Reply;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Notary;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.function.Consumer;

/** Takes a token to the controller that gave it out, and comes back a member with a copy of the directory. */
final class Joining {
    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Membership membership;
    private final Gossip gossip;

    Joining(Context context, Links links, Membership membership, Gossip gossip) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
        this.membership = membership;
        this.gossip = gossip;
    }

    /** Answers with the controller's name. */
    void join(Token token, String wantedName, Consumer<Reply> answer) {
        if (roster.hasJoined()) {
            answer.accept(asMember(token));
            return;
        }
        String name =
                MachineNames.checkName(wantedName.isEmpty() ? context.state().name() : wantedName);
        prepare(context);
        LinkFrame.Join request = new LinkFrame.Join(
                token.secret(),
                context.self(),
                name,
                roster.identity().key(),
                roster.newestSealingKey(),
                context.uplink().network().addresses());
        List<Way> ways = Way.toAddresses(context, Addresses.standard(token.addresses()), 0);
        new Dialling(context, links, ways, key -> Token.digest(key).equals(token.controllerDigest())) {
            @Override
            void onReached(Link link, String address) {
                link.onClosed = reason -> answer.accept(
                        new Reply.Failed(ErrorCode.ACCESS_DENIED, "cannot join through " + address + ": " + reason));
                link.greeter = frame -> {
                    if (!(frame instanceof LinkFrame.Admitted admitted)) {
                        throw Handshakes.unexpected(frame);
                    } else if (roster.hasJoined()) {
                        link.onClosed = reason -> answer.accept(asMember(token));
                        links.close(link, "");
                        return;
                    }
                    settle(request, admitted, address);
                    // It is a member now. Whatever it does not get here, its first link brings.
                    link.onClosed = reason -> {
                        membership.announce();
                        answer.accept(new Reply.Text(admitted.controller().name()));
                    };
                    fetchDirectory(link);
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

    /** For a machine that is about to take an enterprise's directory in place of its own. */
    static void prepare(Context context) {
        if (!context.listings().lists().isEmpty()) {
            throw Office.invalid(
                    "this machine has distribution lists, which the enterprise's would replace; delete them, and make them again afterwards");
        }
        if (context.roster().identity().key().length() == 0) {
            Notary.Keys keys = context.uplink().notary().newKeys();
            context.journal().apply(new EnterpriseChange.Identity(keys.secret(), keys.key(), Bytes.EMPTY, Bytes.EMPTY));
        }
    }

    private void settle(LinkFrame.Join request, LinkFrame.Admitted admitted, String address) {
        Member controller = admitted.controller();
        if (!admitted.newcomer().id().equals(context.self())) {
            throw Decoder.garbled("another machine was admitted");
        }
        Journal journal = context.journal();
        journal.apply(new EnterpriseChange.Renamed(request.id(), request.name()));
        journal.apply(roster.identity().in(admitted.authority(), Bytes.EMPTY));
        journal.apply(new DirectoryChange.Emptied());
        journal.apply(new EnterpriseChange.Acquaintance(
                controller.id(), List.of(), controller.addresses().contains(address) ? "" : address));
        journal.apply(new EnterpriseChange.MemberKnown(controller));
        journal.apply(new EnterpriseChange.MemberKnown(admitted.newcomer()));
    }

    private void fetchDirectory(Link link) {
        link.greeter = frame -> {
            if (!(frame instanceof DirectoryFrame.Increments answer)) {
                throw Handshakes.unexpected(frame);
            }
            long before = context.directory().version();
            answer.increments().forEach(increment -> gossip.learn(gossip.verified(increment)));
            if (context.directory().isWhole() || context.directory().version() <= before) {
                links.close(link, "");
            } else {
                fetchDirectory(link);
            }
        };
        link.send(new DirectoryFrame.Ask(context.directory().version()));
    }

    private Reply asMember(Token token) {
        Member inviter = roster.members().stream()
                .filter(member -> Token.digest(member.keys().key()).equals(token.controllerDigest()))
                .findFirst()
                .orElse(null);
        if (inviter != null && inviter.id().equals(context.self())) {
            return new Reply.Failed(
                    ErrorCode.INVALID_PARAMETER, "this machine gave out that token; run join on the other one");
        }
        return inviter != null && context.liveMember(context.self()) != null
                ? new Reply.Text(inviter.name())
                : new Reply.Failed(
                        ErrorCode.INVALID_PARAMETER,
                        "this machine belongs to an enterprise already; to leave that one, run: lanner identity reset");
    }
}
