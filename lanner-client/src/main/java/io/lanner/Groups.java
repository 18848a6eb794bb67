package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.GroupInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** This queue manager's groups, for an administrator. {@link io.lanner.core.Trustees} says how members are named, and which groups are always there. One whose name starts with {@code enterprise:} is kept in the directory, for every member. */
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
        Users.change(session, new AccessRequest.SetGroup(group, true));
    }

    /** With its entries in access lists. */
    public void delete(String group) {
        Users.change(session, new AccessRequest.SetGroup(group, false));
    }

    public void add(String group, String member) {
        Users.change(session, new AccessRequest.SetMember(group, member, true));
    }

    public void remove(String group, String member) {
        Users.change(session, new AccessRequest.SetMember(group, member, false));
    }
}
