package io.lanner.core.wire;

import io.lanner.core.directory.SiteLink;
import java.util.Optional;

/** A change to the directory. Any member takes it to the controller that leads, and answers once its own copy has it. */
public sealed interface Amendment extends Request.Extension {
    record SetSite(String name, boolean exists) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(100).putString(name).putBoolean(exists);
        }
    }

    record LinkSites(SiteLink link) implements Amendment {
        @Override
        public void encode(Encoder out) {
            link.encode(out.putByte(101));
        }
    }

    record UnlinkSites(String one, String other) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(102).putString(one).putString(other);
        }
    }

    /** What is not stated stays as it is. An empty site or report queue is none. */
    record SetMachine(String name, Optional<String> site, Optional<Boolean> router, Optional<String> reportQueue)
            implements Amendment {
        @Override
        public void encode(Encoder out) {
            Views.putOptional(site, Views::putText, out.putByte(103).putString(name));
            Views.putOptional(router, (value, each) -> each.putBoolean(value), out);
            Views.putOptional(reportQueue, Views::putText, out);
        }
    }

    /** With an empty member, the MSMQ machine has none. */
    record SetGateway(String host, String member) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(109).putString(host).putString(member);
        }
    }

    record RemoveMachine(String name) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(104).putString(name);
        }
    }

    record SetController(String name, boolean controls) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(105).putString(name).putBoolean(controls);
        }
    }

    record SetList(String name, boolean exists) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(106).putString(name).putBoolean(exists);
        }
    }

    record SetListMember(String list, String member, boolean present) implements Amendment {
        @Override
        public void encode(Encoder out) {
            out.putByte(107).putString(list).putString(member).putBoolean(present);
        }
    }

    /** For a user or a group of the whole enterprise. */
    record Account(AccessRequest.Change change) implements Amendment {
        @Override
        public void encode(Encoder out) {
            change.encode(out.putByte(108));
        }
    }

    static Amendment decode(int type, Decoder in) {
        return switch (type) {
            case 100 -> new SetSite(in.getString(), in.getBoolean());
            case 101 -> new LinkSites(SiteLink.decode(in));
            case 102 -> new UnlinkSites(in.getString(), in.getString());
            case 103 ->
                new SetMachine(
                        in.getString(),
                        Views.getOptional(in, Decoder::getString),
                        Views.getOptional(in, Decoder::getBoolean),
                        Views.getOptional(in, Decoder::getString));
            case 104 -> new RemoveMachine(in.getString());
            case 105 -> new SetController(in.getString(), in.getBoolean());
            case 106 -> new SetList(in.getString(), in.getBoolean());
            case 107 -> new SetListMember(in.getString(), in.getString(), in.getBoolean());
            case 108 -> {
                if (AccessRequest.decode(in.getByte(), in) instanceof AccessRequest.Change change) {
                    yield new Account(change);
                }
                throw Decoder.garbled("an amendment changes no account");
            }
            case 109 -> new SetGateway(in.getString(), in.getString());
            default -> throw Decoder.garbled("unknown request " + type);
        };
    }
}
