package io.lanner.cluster;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.ReplicaInfo;
import io.lanner.core.wire.Reply;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.ServerRpcProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.raftlog.RaftLog;
import org.jspecify.annotations.Nullable;

/** Who the replicas are and how each is doing, by the Raft log and their reports. Thread-safe, and no call but {@link #refresh} blocks. */
final class Roll {
    /** A follower that is further behind would keep clients waiting if it had to lead. */
    private static final long MOST_LAG_OF_HEIR = 10_000;

    final Fellow self;

    private final ReplicaOptions options;
    private final ReplicaFiles files;
    private final Neighbours neighbours;
    private volatile SortedMap<String, Card> cards;
    private volatile List<Fellow> members = List.of();
    private volatile Map<UUID, Long> unstored = Map.of();
    private volatile @Nullable Fellow newcomer;
    private boolean published;

    Roll(Fellow self, ReplicaOptions options, ReplicaFiles files, Neighbours neighbours) throws IOException {
        this.self = self;
        this.options = options;
        this.files = files;
        this.neighbours = neighbours;
        this.cards = files.cards();
    }

    /** Empty until it has a group, and has heard who is in it. */
    List<Fellow> members() {
        return members;
    }

    /** For the one thread that runs the replica. */
    void refresh(Card own, @Nullable RaftNode node) throws IOException {
        if (node != null) {
            members = node.division.getRaftConf().getCurrentPeers().stream()
                    .map(Fellow::of)
                    .sorted(Comparator.comparing(Fellow::address))
                    .toList();
            unstored = unstoredBy(node.division);
        }
        Set<String> addresses = new TreeSet<>(
                members.contains(self) ? members.stream().map(Fellow::address).toList() : options.replicas());
        addresses.remove(self.address());
        neighbours.keepUpWith(addresses);
        SortedMap<String, Card> now = new TreeMap<>(cards);
        neighbours.reports().forEach(report -> now.put(report.fellow().address(), report.card()));
        now.keySet().retainAll(addresses);
        now.put(self.address(), own);
        if (!published || !now.equals(cards)) {
            files.saveCards(now);
            cards = now;
            published = true;
        }
    }

    private static Map<UUID, Long> unstoredBy(RaftServer.Division division) {
        Map<UUID, Long> behind = new HashMap<>();
        long agreed = division.getRaftLog().getLastCommittedIndex();
        // Ratis gives both in the order of its senders, which changes only with the members.
        List<ServerRpcProto> followers =
                division.getInfo().getRoleInfoProto().getLeaderInfo().getFollowerInfoList();
        long[] stored = division.getInfo().getFollowerMatchIndices();
        for (int i = 0; stored != null && stored.length == followers.size() && i < stored.length; i++) {
            behind.put(PeerIds.member(followers.get(i).getId().getId()), Math.max(0, agreed - stored[i]));
        }
        return behind;
    }

    /** Null for one that it has never heard of. */
    @Nullable
    String addressOf(UUID member, RaftNode node) {
        RaftPeer peer = node.division.getRaftConf().getPeer(PeerIds.of(member));
        Fellow joining = newcomer;
        return peer != null
                ? peer.getAddress()
                : joining != null && joining.id().equals(member) ? joining.address() : null;
    }

    /**
     * The members once that one has joined. It takes the place of whichever had its address, or of the one that its list leaves out.
     *
     * @throws IOException if that would cost a replica that is there
     */
    List<Fellow> admit(Fellow joining, List<String> listed) throws IOException {
        List<Fellow> dropped = members.stream()
                .filter(each -> !each.equals(joining)
                        && (each.address().equals(joining.address()) || !listed.contains(each.address())))
                .toList();
        List<Fellow> unlisted = dropped.stream()
                .filter(each -> !listed.contains(each.address()))
                .toList();
        if (dropped.size() > 1
                || unlisted.stream()
                        .anyMatch(each ->
                                each.equals(self) || neighbours.reportOf(each).isPresent())) {
            throw new IOException(
                    "the replicas are " + members.stream().map(Fellow::address).collect(Collectors.joining(","))
                            + "; its --replicas may leave out only one, which has to be stopped");
        }
        newcomer = joining;
        return Stream.concat(members.stream().filter(each -> !dropped.contains(each)), Stream.of(joining))
                .distinct()
                .toList();
    }

    /** Of the other members that answer. */
    List<Report> reports() {
        return members.stream()
                .flatMap(member -> neighbours.reportOf(member).stream())
                .toList();
    }

    /** Whether those others, with this one, are most. */
    boolean areMost(long others) {
        return 2 * (others + 1) > members.size();
    }

    /** The last entry that each of the others is known to have. */
    long slowest() {
        return members.stream()
                .filter(member -> !member.equals(self))
                .map(member -> neighbours.at(member.address()).report())
                .mapToLong(report -> report == null ? RaftLog.INVALID_LOG_INDEX : report.agreed())
                .min()
                .orElse(RaftLog.INVALID_LOG_INDEX);
    }

    /** The last entry that enough others with a store are known to have to make a majority. Past that, this one's store would be all there is. */
    long heldByMost() {
        List<Long> reached = members.stream()
                .filter(member -> !member.equals(self))
                .map(member -> neighbours.at(member.address()).report())
                .filter(report -> report != null && report.hasStore())
                .map(report -> Objects.requireNonNull(report).agreed())
                .sorted(Comparator.reverseOrder())
                .toList();
        int needed = members.size() / 2;
        return needed == 0 || reached.size() < needed ? RaftLog.INVALID_LOG_INDEX : reached.get(needed - 1);
    }

    /** What enough of the others have free to make a majority with this one. */
    long freeBytesOfMost() {
        return reports().stream()
                .map(Report::freeBytes)
                .sorted(Comparator.reverseOrder())
                .limit(members.size() / 2)
                .min(Comparator.naturalOrder())
                .orElse(Long.MAX_VALUE);
    }

    /** As the leader sees them. */
    List<ReplicaInfo> describe() {
        return members.stream().map(this::describe).toList();
    }

    private ReplicaInfo describe(Fellow member) {
        Card card = cards.get(member.address());
        String clientAddress = card == null ? "" : card.clientAddress();
        if (member.equals(self)) {
            return new ReplicaInfo(member.address(), clientAddress, ReplicaInfo.State.LEADER, 0, "");
        }
        long lag = unstored.getOrDefault(member.id(), 0L);
        Report report = neighbours.reportOf(member).orElse(null);
        if (report == null) {
            String problem = neighbours.at(member.address()).problem();
            return new ReplicaInfo(
                    member.address(),
                    clientAddress,
                    ReplicaInfo.State.UNREACHABLE,
                    lag,
                    problem.isEmpty() ? "a new replica has its address, and is yet to join" : problem);
        }
        // A newcomer can stand in for no other until its own log says that it is a member.
        return report.hasStore() && report.members().contains(member)
                ? new ReplicaInfo(
                        member.address(),
                        clientAddress,
                        ReplicaInfo.State.FOLLOWER,
                        lag + Math.max(0, report.agreed() - report.applied()),
                        report.note())
                : new ReplicaInfo(member.address(), clientAddress, ReplicaInfo.State.COPYING, lag, report.note());
    }

    /** The follower that is least behind. */
    Optional<Fellow> bestHeir() {
        return members.stream()
                .filter(member -> isFit(describe(member)))
                .min(Comparator.comparingLong(member -> describe(member).lag()));
    }

    /** The one of that address, or with none the best. */
    Fellow heir(String address) {
        if (address.isEmpty()) {
            return bestHeir().orElseThrow(() -> invalid("no other replica is up to date; see: lanner status"));
        }
        for (Fellow member : members) {
            ReplicaInfo info = describe(member);
            if (info.address().equalsIgnoreCase(address) || info.clientAddress().equalsIgnoreCase(address)) {
                if (!member.equals(self) && !isFit(info)) {
                    throw invalid(address + " cannot lead: it is "
                            + (info.state() == ReplicaInfo.State.FOLLOWER
                                    ? "far behind"
                                    : info.state().word()) + "; see: lanner status");
                }
                return member;
            }
        }
        throw invalid("that is no replica's address; they are "
                + members.stream().map(Fellow::address).collect(Collectors.joining(", ")));
    }

    private static boolean isFit(ReplicaInfo replica) {
        return replica.state() == ReplicaInfo.State.FOLLOWER && replica.lag() <= MOST_LAG_OF_HEIR;
    }

    /** For a client of a replica that does not serve. The leader is by its address, or null. */
    Directions directions(@Nullable String leader, String reason) {
        Card card = leader == null ? null : cards.get(leader);
        List<String> all = cards.values().stream().map(Card::clientAddress).toList();
        return new Directions(
                new Reply.Elsewhere(card == null ? "" : card.clientAddress(), all, reason),
                card == null ? "" : card.httpUrl());
    }

    private static MessageQueueException invalid(String why) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, why);
    }
}
