package io.lanner.engine;

import java.util.List;

/** The parts that deal with other machines, each built from those before it. */
record Remote(
        Links links,
        Handshakes handshakes,
        Membership membership,
        Council council,
        Forwarding forwarding,
        Borrowing borrowing,
        RemoteCalls calls,
        Lending lending,
        Patches patches,
        Frontier frontier,
        EnterpriseDesk desk,
        DirectoryDesk directory) {
    static Remote assemble(Local local, Administration administration) {
        Context context = local.context();
        Links links = new Links(local);
        Peers peers = new Peers(context, links, false);
        Peers trunks = new Peers(context, links, true);
        Membership membership = new Membership(local, links, peers, trunks);

        Gossip gossip = new Gossip(context, links, peers, membership);
        Council council = new Council(context, peers, gossip);
        Drafts drafts = Drafts.assemble(context, council);
        Registrar registrar = new Registrar(context, peers, council, drafts);
        Petitions petitions = new Petitions(context, peers, council, registrar);
        Invitations invitations = new Invitations(context, links, gossip, council, drafts.machines(), petitions);
        Housekeeping housekeeping = new Housekeeping(context, council, drafts.machines(), petitions);
        Rekeying rekeying = new Rekeying(local, petitions);
        Publisher publisher = new Publisher(local, petitions);

        Atlas atlas = new Atlas(context);
        Ducts ducts = new Ducts(context);
        Beacons beacons = new Beacons(context, links, trunks, atlas);
        Circuits circuits = new Circuits(context, trunks, ducts, atlas);
        Routing routing = new Routing(context, atlas, trunks, beacons, circuits);
        Handshakes handshakes = new Handshakes(context, links, peers, trunks, membership, invitations);
        peers.workWith(handshakes::greet, routing);
        trunks.workWith(handshakes::greet, routing.ofTrunks());
        circuits.acceptWith(handshakes::acceptTunnelled);

        Forwarding forwarding = new Forwarding(local, peers);
        KeyLoans keys = new KeyLoans(local, peers);
        Arrivals arrivals = new Arrivals(local, keys, forwarding);
        Moves moves = new Moves(local, forwarding, administration, petitions);
        PostOffice post = new PostOffice(local, routing, trunks);
        Borrowing borrowing = new Borrowing(context, peers);
        RemoteCalls calls = new RemoteCalls(local, peers, borrowing);
        Lending lending = new Lending(local, peers);
        Patches patches = new Patches(context, peers, ducts);

        links.serve(
                List.of(
                        peers,
                        council,
                        gossip,
                        registrar,
                        petitions,
                        housekeeping,
                        rekeying,
                        moves,
                        publisher,
                        forwarding,
                        arrivals,
                        keys,
                        borrowing,
                        calls,
                        lending,
                        patches,
                        ducts),
                List.of(
                        trunks,
                        gossip,
                        beacons,
                        ducts,
                        circuits,
                        post,
                        new Mailing(local, forwarding, routing),
                        new Letters(local, peers, arrivals, forwarding)));
        Joining joining = new Joining(context, links, membership, gossip);
        return new Remote(
                links,
                handshakes,
                membership,
                council,
                forwarding,
                borrowing,
                calls,
                lending,
                patches,
                new Frontier(local, forwarding),
                new EnterpriseDesk(local, peers, trunks, membership, invitations, joining, rekeying, forwarding),
                new DirectoryDesk(
                        local,
                        petitions,
                        council,
                        gossip,
                        publisher,
                        moves,
                        new Recovery(context, gossip, council, drafts.machines()),
                        rekeying,
                        new RouteReport(context, peers, routing, forwarding),
                        post));
    }

    void start() {
        membership.announce();
    }
}
