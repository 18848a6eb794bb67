package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.GroupInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** This queue manager's groups, for an administrator. {@link Trustees} says how members are named, and which groups are always there. */
public final class Groups {
    private final Session session;

    Groups(Session session) {
        this.session = session;
    }

    /** Each group's members, both sorted. */
    public Map<String, List<String>> list() {
        Map<String, List<String>> groups = new TreeMap<>();
        int count = 0;
        List<GroupInfo> page;
        do {
            page = session.call(new AccessRequest.ListGroups(count), Reply.Groups.class)
                    .members();
            count += page.size();
            for (GroupInfo row : page) {
                List<String> members = groups.computeIfAbsent(row.group(), group -> new ArrayList<>());
                if (!row.member().isEmpty()) {
                    members.add(row.member());
                }
            }
        } while (!page.isEmpty());
        return groups;
    }

    public void create(String group) {
        session.call(new AccessRequest.SetGroup(group, true), Reply.Done.class);
    }

    /** With its entries in access lists. */
    public void delete(String group) {
        session.call(new AccessRequest.SetGroup(group, false), Reply.Done.class);
    }

    public void add(String group, String member) {
        session.call(new AccessRequest.SetMember(group, member, true), Reply.Done.class);
    }

    public void remove(String group, String member) {
        session.call(new AccessRequest.SetMember(group, member, false), Reply.Done.class);
    }
}
