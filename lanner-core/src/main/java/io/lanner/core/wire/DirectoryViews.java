package io.lanner.core.wire;

import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.directory.SiteInfo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The encoding of what is asked of the directory, and told by it. */
final class DirectoryViews {
    private DirectoryViews() {}

    static void put(QueueCriteria criteria, Encoder out) {
        Views.putOptional(criteria.label(), Views::putText, out);
        Views.putOptional(criteria.category(), (category, each) -> each.putUuid(category), out);
        Views.putOptional(criteria.machine(), Views::putText, out);
        for (QueueCriteria.Period period : List.of(criteria.created(), criteria.modified())) {
            out.putLong(period.afterMs()).putLong(period.untilMs());
        }
    }

    static QueueCriteria getCriteria(Decoder in) {
        return new QueueCriteria(
                Views.getOptional(in, Decoder::getString),
                Views.getOptional(in, Decoder::getUuid),
                Views.getOptional(in, Decoder::getString),
                new QueueCriteria.Period(in.getLong(), in.getLong()),
                new QueueCriteria.Period(in.getLong(), in.getLong()));
    }

    static void put(PublicQueueInfo queue, Encoder out) {
        out.putString(queue.machine())
                .putString(queue.name())
                .putUuid(queue.id())
                .putString(queue.label());
        out.putUuid(queue.category()).putBoolean(queue.transactional()).putInt(queue.basePriority());
        out.putLong(queue.createTime().toEpochMilli())
                .putLong(queue.lastModifyTime().toEpochMilli());
    }

    static PublicQueueInfo getQueue(Decoder in) {
        return new PublicQueueInfo(
                in.getString(),
                in.getString(),
                in.getUuid(),
                in.getString(),
                in.getUuid(),
                in.getBoolean(),
                in.getInt(),
                Views.getTime(in),
                Views.getTime(in));
    }

    static void put(SiteInfo site, Encoder out) {
        out.putString(site.name()).putInt(site.machines()).putStrings(site.routers());
        out.putList(
                site.links().entrySet(),
                (link, each) -> each.putString(link.getKey()).putInt(link.getValue()));
        out.putStrings(site.linksUp()).putStrings(site.linksDown());
    }

    static SiteInfo getSite(Decoder in) {
        return new SiteInfo(
                in.getString(),
                in.getInt(),
                in.getList(Decoder::getString),
                getLinks(in),
                in.getList(Decoder::getString),
                in.getList(Decoder::getString));
    }

    private static Map<String, Integer> getLinks(Decoder in) {
        Map<String, Integer> links = new TreeMap<>();
        in.getList(each -> Map.entry(each.getString(), each.getInt()))
                .forEach(link -> links.put(link.getKey(), link.getValue()));
        return Collections.unmodifiableMap(links);
    }

    static void put(DistributionListInfo list, Encoder out) {
        out.putString(list.name()).putUuid(list.id()).putStrings(list.members());
    }

    static DistributionListInfo getList(Decoder in) {
        return new DistributionListInfo(in.getString(), in.getUuid(), in.getList(Decoder::getString));
    }

    static void put(RouteInfo route, Encoder out) {
        out.putList(
                route.path(),
                (hop, each) ->
                        each.putString(hop.machine()).putString(hop.site()).putInt(hop.cost()));
        out.putBoolean(route.connected()).putStrings(route.reasons());
    }

    static RouteInfo getRoute(Decoder in) {
        return new RouteInfo(
                in.getList(each -> new RouteInfo.Hop(each.getString(), each.getString(), each.getInt())),
                in.getBoolean(),
                in.getList(Decoder::getString));
    }

    static void put(DirectoryStatus status, Encoder out) {
        out.putLong(status.version())
                .putInt(status.machines())
                .putInt(status.publicQueues())
                .putInt(status.unpublished());
        out.putLong(status.heldBytes());
        out.putStrings(status.controllers()).putString(status.leader()).putStrings(status.problems());
    }

    static DirectoryStatus getStatus(Decoder in) {
        return new DirectoryStatus(
                in.getLong(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getLong(),
                in.getList(Decoder::getString),
                in.getString(),
                in.getList(Decoder::getString));
    }
}
