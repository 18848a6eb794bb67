package io.lanner.cluster;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a new replica its group. It takes the one that any other has. Only when all that are listed say that they have none is one founded:
 * by the replica that has a lone queue manager's data, or else by the first.
 */
final class Founding {
    private final ReplicaFiles files;
    private final Neighbours neighbours;
    private final Report own;
    private final String ownerToken;
    private String obstacle = "";

    Founding(ReplicaFiles files, Neighbours neighbours, Report own, String ownerToken) {
        this.files = files;
        this.neighbours = neighbours;
        this.own = own;
        this.ownerToken = ownerToken;
    }

    /** Why the last attempt gave nothing. */
    String obstacle() {
        return obstacle;
    }

    /** Null if it has to be tried again. */
    @Nullable
    Charter attempt() throws IOException {
        List<Report> others = neighbours.reports();
        for (Report other : others) {
            if (other.charter() != null) {
                return take(other.charter(), other);
            }
        }
        List<Report> all = Stream.concat(Stream.of(own), others.stream())
                .sorted(Comparator.comparing(report -> report.fellow().address()))
                .toList();
        List<Report> holders = all.stream().filter(Report::hasLoneData).toList();
        obstacle = obstacleAmong(all, holders);
        Report founder = holders.isEmpty() ? all.get(0) : holders.get(0);
        if (!obstacle.isEmpty() || !founder.fellow().equals(own.fellow())) {
            return null;
        }
        Charter charter = new Charter(
                UUID.randomUUID(),
                all.stream().map(Report::fellow).toList(),
                own.hasLoneData() ? own.fellow().id() : Charter.NO_SEED,
                ownerToken);
        if (own.hasLoneData()) {
            Follower.seed(files.store(), charter);
        }
        files.adopt(charter);
        return charter;
    }

    private String obstacleAmong(List<Report> all, List<Report> holders) {
        for (String address : own.listed()) {
            if (all.stream().noneMatch(report -> report.fellow().address().equals(address))) {
                return "the first start takes all replicas, and " + address + " is missing: "
                        + neighbours.at(address).problem();
            }
        }
        for (Report other : all) {
            if (!other.listed().equals(own.listed()) || !other.name().equalsIgnoreCase(own.name())) {
                return other.fellow().address() + " was given --name " + other.name() + " and --replicas "
                        + String.join(",", other.listed()) + "; give all the same";
            }
        }
        return holders.size() < 2
                ? ""
                : holders.get(0).fellow().address() + " and "
                        + holders.get(1).fellow().address()
                        + " both hold a queue manager's data; give all but one an empty directory";
    }

    private Charter take(Charter charter, Report from) throws IOException {
        if (own.hasLoneData()) {
            throw ReplicaFiles.unusable(files.path() + " holds a queue manager's data, and "
                    + from.fellow().address()
                    + " is a replica of another; start whichever is to be overwritten with an empty directory");
        } else if (!from.name().equalsIgnoreCase(own.name())) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    from.fellow().address() + " is a replica of " + from.name() + " and not of " + own.name()
                            + "; give all the same --name");
        }
        files.adopt(charter);
        return charter;
    }
}
