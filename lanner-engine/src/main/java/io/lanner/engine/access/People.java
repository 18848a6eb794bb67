package io.lanner.engine.access;

import io.lanner.core.wire.AccessRequest;
import io.lanner.engine.state.AccessChange;
import java.util.function.Consumer;

/** Changes users and groups. The changes go to the sink, which is the journal for this machine's own. */
public final class People {
    public final Users users;
    public final Groups groups;

    public People(Office office, Consumer<AccessChange> sink) {
        this.users = new Users(office, sink);
        this.groups = new Groups(office, sink);
    }

    /** False for a request about something else. */
    public boolean change(AccessRequest request) {
        if (request instanceof AccessRequest.AddUser add) {
            users.add(add);
        } else if (request instanceof AccessRequest.RemoveUser remove) {
            users.remove(remove.name());
        } else if (request instanceof AccessRequest.SetPassword set) {
            users.setPassword(set);
        } else if (request instanceof AccessRequest.SetDisabled set) {
            users.setDisabled(set);
        } else if (request instanceof AccessRequest.SetCertificate set) {
            users.setCertificate(set);
        } else if (request instanceof AccessRequest.SetGroup set) {
            groups.set(set);
        } else if (request instanceof AccessRequest.SetMember set) {
            groups.setMember(set);
        } else {
            return false;
        }
        return true;
    }
}
