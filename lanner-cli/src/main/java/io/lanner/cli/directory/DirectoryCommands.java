package io.lanner.cli.directory;

import io.lanner.cli.access.ListingCommand;
import io.lanner.cli.access.NamedCommand;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Entry;
import io.lanner.core.MachineInfo;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.SiteInfo;
import io.lanner.gateway.json.DirectoryJson;
import io.lanner.gateway.json.MachineJson;
import java.util.List;
import java.util.stream.Collectors;

/** The words under {@code lanner directory}. */
public final class DirectoryCommands {
    private DirectoryCommands() {}

    public static Entry all() {
        return new Entry.Group(
                "directory",
                "Find public queues, and manage lists, sites and controllers.",
                "",
                List.of(
                        new Entry.Single("find", "Find public queues, without the network.", FindCommand::new),
                        new Entry.Single(
                                "status", "Say where this machine's copy stands.", DirectoryStatusCommand::new),
                        lists(),
                        sites(),
                        controllers(),
                        new Entry.Single(
                                "backup",
                                "Write the directory and the enterprise's key to a file.",
                                BackupCommand::new),
                        new Entry.Single(
                                "restore",
                                "Become the only controller, from such a file.",
                                RecoverCommand::fromBackup)));
    }

    private static Entry lists() {
        return new Entry.Group(
                "list",
                "Give several queues one address, List:NAME.",
                "",
                List.of(
                        new Entry.Single(
                                "create",
                                "Create a distribution list.",
                                () -> new NamedCommand(
                                        "created the list",
                                        "Give it members with directory list add, and send to List:NAME.",
                                        (manager, name) ->
                                                manager.directory().lists().create(name))),
                        new Entry.Single(
                                "show",
                                "Show the lists and their members.",
                                () -> new ListingCommand<DistributionListInfo>(
                                        "A send reaches each queue once, however the lists are nested.",
                                        manager -> manager.directory().lists().list(),
                                        DirectoryJson::of,
                                        new Table().row("NAME", "FORMAT NAME", "MEMBERS"),
                                        list -> List.of(
                                                list.name(), list.formatName(), String.join("  ", list.members())))),
                        new Entry.Single("add", "Add a queue or another list.", () -> new ListMemberCommand(true)),
                        new Entry.Single("remove", "Remove one.", () -> new ListMemberCommand(false)),
                        new Entry.Single(
                                "delete",
                                "Delete a list.",
                                () -> new NamedCommand(
                                        "deleted the list",
                                        "It leaves the lists that it is in. No queue or message is touched.",
                                        (manager, name) ->
                                                manager.directory().lists().delete(name)))));
    }

    private static Entry sites() {
        return new Entry.Group(
                "site",
                "Say where traffic is cheap, and what it costs in between.",
                "",
                List.of(
                        new Entry.Single(
                                "add",
                                "Add a site.",
                                () -> new NamedCommand(
                                        "added the site",
                                        "Put machines in it with: lanner machine set NAME --site SITE",
                                        (manager, name) ->
                                                manager.directory().sites().add(name))),
                        new Entry.Single(
                                "list",
                                "List the sites and their links.",
                                () -> new ListingCommand<SiteInfo>(
                                        "See the path to a machine with: lanner route MACHINE",
                                        manager -> manager.directory().sites().list(),
                                        DirectoryJson::of,
                                        new Table().row("NAME", "MACHINES", "ROUTERS", "LINKS"),
                                        site -> List.of(
                                                site.name(),
                                                Integer.toString(site.machines()),
                                                String.join(" ", site.routers()),
                                                site.links().entrySet().stream()
                                                        .map(link -> link.getKey() + " at " + link.getValue())
                                                        .collect(Collectors.joining(", "))))),
                        new Entry.Single(
                                "link",
                                "Link two sites, or change their link's cost.",
                                () -> new SiteLinkCommand(true)),
                        new Entry.Single("unlink", "Remove that link.", () -> new SiteLinkCommand(false)),
                        new Entry.Single(
                                "remove",
                                "Remove a site.",
                                () -> new NamedCommand(
                                        "removed the site",
                                        "It has to have no machines. Its links go with it.",
                                        (manager, name) ->
                                                manager.directory().sites().remove(name)))));
    }

    private static Entry controllers() {
        return new Entry.Group(
                "controller",
                "Choose the machines that keep the directory.",
                "",
                List.of(
                        new Entry.Single(
                                "add",
                                "Make a member a controller.",
                                () -> new NamedCommand(
                                        "added the controller",
                                        "It has to be running as lanner serve, and gets the enterprise's key. Have one, three or five: a change needs more than half of them.",
                                        (manager, name) -> manager.directory()
                                                .controllers()
                                                .add(name))),
                        new Entry.Single(
                                "list",
                                "List the controllers.",
                                () -> new ListingCommand<MachineInfo>(
                                        "On a controller, lanner directory status says which one leads.",
                                        manager -> manager.machines().list().stream()
                                                .filter(MachineInfo::controller)
                                                .toList(),
                                        machine -> json -> MachineJson.write(machine, json),
                                        new Table().row("NAME", "STATE", "NOTE"),
                                        machine -> List.of(
                                                machine.name(),
                                                machine.self() ? "this machine" : MachineJson.linkState(machine),
                                                machine.problem()))),
                        new Entry.Single(
                                "remove",
                                "Make it an ordinary member.",
                                () -> new NamedCommand(
                                        "removed the controller",
                                        "It need not be running. It destroys its copy of the key when it hears of this.",
                                        (manager, name) -> manager.directory()
                                                .controllers()
                                                .remove(name))),
                        new Entry.Single(
                                "recover",
                                "Become the only one, when most are lost for good.",
                                RecoverCommand::fromOwnCopy)));
    }
}
