package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.access.Caller;
import java.util.Locale;

/** Says in words what a request asks, for a refusal and for the audit log. Nothing here may quote a secret. */
final class Deeds {
    private Deeds() {}

    /** Whether it is recorded when it succeeds. */
    static boolean isAdministration(Request request) {
        if (request instanceof Request.Decide decide) {
            return decide.decision().isForced();
        } else if (request instanceof EnterpriseRequest.CheckDestination check) {
            return check.joinsLater();
        } else if (request instanceof EnterpriseRequest) {
            return !(request instanceof EnterpriseRequest.ListMachines
                    || request instanceof EnterpriseRequest.ListOutgoing);
        }
        return request instanceof Request.Command
                || request instanceof Amendment
                || request instanceof DirectoryRequest.Recover
                || request instanceof DirectoryRequest.Restore
                || request instanceof DirectoryRequest.Backup
                || request instanceof OperatorRequest.PinFiles
                || request instanceof OperatorRequest.GiveWay
                || request instanceof DirectoryRequest.ExpectQueue
                || request instanceof DirectoryRequest.HandOver;
    }

    static boolean showsDirectory(Request request) {
        return request instanceof DirectoryRequest.GetStatus
                || request instanceof DirectoryRequest.ListSites
                || request instanceof DirectoryRequest.ListLists
                || request instanceof DirectoryRequest.ShowRoute;
    }

    /** What users can do at will must not push an administrator's deeds out of their log. */
    static AuditEvent.Kind kindOf(Caller caller, Request request) {
        boolean temporary = (request instanceof Request.CreateQueue create && TemporaryQueue.isNamedSo(create.path()))
                || (request instanceof Request.DeleteQueue delete && TemporaryQueue.isNamedSo(delete.path()));
        return caller.isAdministrator() && !temporary ? AuditEvent.Kind.ADMINISTRATION : AuditEvent.Kind.CHANGE;
    }

    static String of(Request request) {
        if (request instanceof AccessRequest access) {
            return ofAccess(access);
        } else if (request instanceof EnterpriseRequest enterprise) {
            return ofEnterprise(enterprise);
        } else if (request instanceof Amendment amendment) {
            return ofAmendment(amendment);
        } else if (request instanceof DirectoryRequest.HandOver handOver) {
            return "move the queue " + handOver.path() + " to " + handOver.machine();
        } else if (request instanceof DirectoryRequest.ExpectQueue expect) {
            return "take over the queue " + expect.queue().queue().path();
        } else if (request instanceof Request.CreateQueue create) {
            return "create the queue " + create.path() + settings(create.options());
        } else if (request instanceof Request.UpdateQueue update) {
            return "change the queue " + update.path() + settings(update.options());
        } else if (request instanceof Request.DeleteQueue delete) {
            return "delete the queue " + delete.path();
        } else if (request instanceof Request.PurgeQueue purge) {
            return "purge the queue " + purge.path();
        } else if (request instanceof Request.PurgeOutgoing purge) {
            return "purge the outgoing queue " + purge.path();
        } else if (request instanceof Request.Decide decide) {
            return words(decide.decision().name()) + " the transaction " + decide.xid();
        } else if (request instanceof Request.ListEntries || request instanceof Request.AwaitEntries) {
            return "see the triggers and connectors";
        } else if (request instanceof OperatorRequest.GiveWay) {
            return "hand the lead to another replica";
        } else if (request instanceof OperatorRequest) {
            return "back up the data";
        }
        return plainly(request);
    }

    private static String ofAccess(AccessRequest request) {
        if (request instanceof AccessRequest.AddUser add) {
            return "add the " + (add.administrator() ? "administrator " : "user ") + add.name();
        } else if (request instanceof AccessRequest.RemoveUser remove) {
            return "remove the user " + remove.name();
        } else if (request instanceof AccessRequest.SetPassword set) {
            return (set.password() == null ? "remove" : "set") + " the password of " + set.name();
        } else if (request instanceof AccessRequest.SetDisabled set) {
            return (set.disabled() ? "disable" : "enable") + " the user " + set.name();
        } else if (request instanceof AccessRequest.SetCertificate set) {
            return (set.accepted() ? "add" : "remove") + " the certificate " + set.fingerprint() + " of " + set.name();
        } else if (request instanceof AccessRequest.SetGroup set) {
            return (set.exists() ? "create" : "delete") + " the group " + set.name();
        } else if (request instanceof AccessRequest.SetMember set) {
            return (set.present() ? "add " + set.member() + " to" : "remove " + set.member() + " from") + " the group "
                    + set.group();
        } else if (request instanceof AccessRequest.CreateToken create) {
            return "create the token " + create.name() + " for " + create.user()
                    + (create.scope().isEmpty() ? "" : " with the scope " + create.scope());
        } else if (request instanceof AccessRequest.RevokeToken revoke) {
            return "revoke the token " + revoke.name();
        } else if (request instanceof AccessRequest.EditList edit) {
            String queue = (edit.outgoing() ? "the outgoing queue " : "") + edit.path();
            return switch (edit.edit()) {
                case RESET -> "reset the list of " + queue;
                case OWN -> "make " + edit.trustee() + " the owner of " + queue;
                default -> words(edit.edit().name()) + " " + edit.rights() + " for " + edit.trustee() + " on " + queue;
            };
        }
        return plainly(request);
    }

    private static String ofAmendment(Amendment amendment) {
        if (amendment instanceof Amendment.Account account) {
            return ofAccess(account.change());
        } else if (amendment instanceof Amendment.RemoveMachine remove) {
            return "remove the machine " + remove.name();
        } else if (amendment instanceof Amendment.SetController set) {
            return (set.controls() ? "add" : "remove") + " the controller " + set.name();
        } else if (amendment instanceof Amendment.SetMachine set) {
            return "change the machine " + set.name()
                    + set.site().map(site -> ", site '" + site + "'").orElse("")
                    + set.router().map(router -> ", router " + router).orElse("")
                    + set.reportQueue()
                            .map(queue -> ", report queue '" + queue + "'")
                            .orElse("");
        } else if (amendment instanceof Amendment.SetGateway set) {
            return "set the gateway for " + set.host() + " to '" + set.member() + "'";
        } else if (amendment instanceof Amendment.SetSite set) {
            return (set.exists() ? "add" : "remove") + " the site " + set.name();
        } else if (amendment instanceof Amendment.LinkSites link) {
            return "link " + link.link().one() + " and " + link.link().other() + " at "
                    + link.link().cost();
        } else if (amendment instanceof Amendment.UnlinkSites unlink) {
            return "unlink " + unlink.one() + " and " + unlink.other();
        } else if (amendment instanceof Amendment.SetList set) {
            return (set.exists() ? "create" : "delete") + " the list " + set.name();
        }
        Amendment.SetListMember set = (Amendment.SetListMember) amendment;
        return (set.present() ? "add " + set.member() + " to" : "remove " + set.member() + " from") + " the list "
                + set.list();
    }

    private static String ofEnterprise(EnterpriseRequest request) {
        if (request instanceof EnterpriseRequest.SetAddress set) {
            return "set the address of " + set.name() + " to '" + set.address() + "'";
        } else if (request instanceof EnterpriseRequest.Pause pause) {
            return (pause.paused() ? "pause " : "resume ") + pause.path();
        } else if (request instanceof EnterpriseRequest.Hold hold) {
            return (hold.paused() ? "pause " : "resume ") + hold.path();
        } else if (request instanceof EnterpriseRequest.Redirect redirect) {
            return "redirect " + redirect.path() + " to " + redirect.destination();
        } else if (request instanceof EnterpriseRequest.CheckDestination check) {
            return "expect the machine of " + check.path();
        } else if (request instanceof EnterpriseRequest.RotateKeys rotate && rotate.discardOld()) {
            return "rotate keys and discard old ones";
        }
        return plainly(request);
    }

    private static String settings(QueueOptions options) {
        return options.authenticate().map(on -> ", authenticate " + on).orElse("")
                + options.privacy()
                        .map(level -> ", privacy " + words(level.name()))
                        .orElse("")
                + options.journal().map(on -> ", journal " + on).orElse("");
    }

    /** Its kind, and none of its fields. */
    private static String plainly(Request request) {
        return words(request.getClass().getSimpleName().replaceAll("(?<=[a-z])(?=[A-Z])", " "));
    }

    private static String words(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
