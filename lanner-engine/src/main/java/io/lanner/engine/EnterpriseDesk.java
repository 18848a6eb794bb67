package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MachineInfo;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;

/** Carries out an administrator's requests about machines and outgoing queues. */
final class EnterpriseDesk {
    private static final int PER_PAGE = 200;

    private final Context context;
    private final Roster roster;
    private final MachineNames names;
    private final Peers peers;
    private final Membership membership;
    private final Peers trunks;
    private final Invitations invitations;
    private final Joining joining;
    private final Rekeying rekeying;
    private final Forwarding forwarding;

    EnterpriseDesk(
            Local local,
            Peers peers,
            Peers trunks,
            Membership membership,
            Invitations invitations,
            Joining joining,
            Rekeying rekeying,
            Forwarding forwarding) {
        this.rekeying = rekeying;
        this.context = local.context();
        this.roster = context.roster();
        this.names = local.names();
        this.peers = peers;
        this.membership = membership;
        this.trunks = trunks;
        this.invitations = invitations;
        this.joining = joining;
        this.forwarding = forwarding;
    }

    void handle(EnterpriseRequest request, Consumer<Reply> answer) {
        if (request instanceof EnterpriseRequest.Join join) {
            Token token = Token.parse(join.token());
            rekeying.beforeJoining(() -> attempt(answer, () -> joining.join(token, join.name(), answer)));
        } else if (request instanceof EnterpriseRequest.RotateKeys rotate) {
            rekeying.withSealingKeys(keys -> attempt(answer, () -> {
                rekeying.rotate(keys, rotate.discardOld());
                answer.accept(Reply.DONE);
            }));
        } else if (request instanceof EnterpriseRequest.Invite invite) {
            rekeying.beforeJoining(() -> attempt(
                    answer,
                    () -> answer.accept(new Reply.Text(invitations
                            .invite(invite.validMs(), invite.addresses())
                            .text()))));
        } else if (request instanceof EnterpriseRequest.ListMachines list) {
            answer.accept(new Reply.Machines(roster.members().stream()
                    .skip(Math.max(0, list.skip()))
                    .limit(PER_PAGE)
                    .map(this::describe)
                    .toList()));
        } else if (request instanceof EnterpriseRequest.ListOutgoing list) {
            answer.accept(new Reply.Outgoing(forwarding
                    .after(list.after())
                    .limit(PER_PAGE)
                    .map(OutgoingQueue::info)
                    .toList()));
        } else if (request instanceof EnterpriseRequest.Hold hold) {
            OutgoingQueue outgoing = forwarding.destinations.existing(hold.path());
            Reply before = new Reply.Count(outgoing.steering().paused() ? 1 : 0);
            outgoing.setPaused(hold.paused(), false);
            answer.accept(before);
        } else {
            change(request);
            answer.accept(Reply.DONE);
        }
    }

    /** For a step that may run later, where a refusal would stop the engine. */
    static void attempt(Consumer<Reply> answer, Runnable step) {
        try {
            step.run();
        } catch (MessageQueueException e) {
            answer.accept(Reply.Failed.of(e));
        }
    }

    private void change(EnterpriseRequest request) {
        if (request instanceof EnterpriseRequest.SetAddress set) {
            Machine machine = Addresses.parse(set.name());
            if (names.isThisMachine(machine)) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER,
                        "that is this machine; set its own addresses with: lanner serve --advertise");
            }
            membership.setAddress(names.memberAt(machine), set.address());
        } else if (request instanceof EnterpriseRequest.ResetIdentity reset
                && reset.id().equals(context.state().id())) {
            membership.resetIdentity(
                    reset.name().isEmpty() ? context.state().name() : MachineNames.checkName(reset.name()));
        } else if (request instanceof EnterpriseRequest.Pause pause) {
            forwarding.destinations.existing(pause.path()).setPaused(pause.paused(), !pause.paused());
        } else if (request instanceof EnterpriseRequest.Redirect redirect) {
            forwarding.redirect(redirect.path(), redirect.destination());
        } else if (request instanceof EnterpriseRequest.CheckDestination check) {
            forwarding.destinations.check(check.path(), check.joinsLater());
        }
    }

    private MachineInfo describe(Member member) {
        boolean self = member.id().equals(context.state().id());
        Peer peer = self ? null : peers.of(member.id());
        String problem = "";
        if (peer != null && peer.cloned && !member.removed()) {
            problem = Peers.CLONED;
        } else if (peer != null && peer.link == null && peer.wanted && !member.removed()) {
            problem = peers.delayOf(peer).reason();
        }
        Listing.Placement place = context.listings().topology().of(member.id());
        return new MachineInfo(
                member.name(),
                member.id(),
                roster.addressesOf(member),
                self,
                context.listings().isController(member.id()),
                member.removed(),
                !self && (peers.linkWith(member.id()) != null || trunks.linkWith(member.id()) != null),
                Instant.ofEpochMilli(member.keys().certifiedMs()),
                problem,
                place.site(),
                place.router(),
                place.reportQueue(),
                context.listings().topology().gateways().entrySet().stream()
                        .filter(each -> each.getValue().equals(member.id()))
                        .map(Map.Entry::getKey)
                        .toList());
    }
}
