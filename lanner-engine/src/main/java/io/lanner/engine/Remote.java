package io.lanner.engine;

import java.util.List;

/** The parts that deal with other machines, each built from those before it. */
record Remote(
        Links links,
        Handshakes handshakes,
        Membership membership,
        Forwarding forwarding,
        Borrowing borrowing,
        RemoteCalls calls,
        Lending lending,
        EnterpriseDesk desk) {
    static Remote assemble(Local local) {
        Context context = local.context();
        Links links = new Links(local);
        Peers peers = new Peers(context, links);
        Membership membership = new Membership(local, links, peers);
        Controller controller = new Controller(context, membership);
        Handshakes handshakes = new Handshakes(context, links, peers, membership, controller);
        peers.greetWith(handshakes::greet);
        Forwarding forwarding = new Forwarding(local, peers);
        Borrowing borrowing = new Borrowing(context, peers);
        RemoteCalls calls = new RemoteCalls(local, peers, borrowing);
        Lending lending = new Lending(local, peers);
        Rekeying rekeying = new Rekeying(local, peers, controller);
        links.serve(List.of(
                peers, membership, controller, rekeying, forwarding, new Arrivals(local), borrowing, calls, lending));
        Joining joining = new Joining(context, links, membership);
        return new Remote(
                links,
                handshakes,
                membership,
                forwarding,
                borrowing,
                calls,
                lending,
                new EnterpriseDesk(local, peers, membership, controller, joining, rekeying, forwarding));
    }

    void start() {
        membership.announce();
    }
}
