package io.lanner.cli;

import io.lanner.cli.access.AddUserCommand;
import io.lanner.cli.access.CertificateCommand;
import io.lanner.cli.access.CreateTokenCommand;
import io.lanner.cli.access.GrantCommand;
import io.lanner.cli.access.ListingCommand;
import io.lanner.cli.access.MemberCommand;
import io.lanner.cli.access.NamedCommand;
import io.lanner.cli.access.PasswordCommand;
import io.lanner.cli.access.PermissionsCommand;
import io.lanner.cli.completion.CompletionCommands;
import io.lanner.cli.connector.AddConnectorCommand;
import io.lanner.cli.connector.ChangeConnectorCommand;
import io.lanner.cli.connector.ListConnectorsCommand;
import io.lanner.cli.console.ConsoleCommand;
import io.lanner.cli.data.BackupDataCommand;
import io.lanner.cli.data.CheckCommand;
import io.lanner.cli.data.ExportCommand;
import io.lanner.cli.data.ImportCommand;
import io.lanner.cli.data.RestoreDataCommand;
import io.lanner.cli.data.SalvageCommand;
import io.lanner.cli.directory.DirectoryCommands;
import io.lanner.cli.machine.AddressCommand;
import io.lanner.cli.machine.GatewayCommand;
import io.lanner.cli.machine.InviteCommand;
import io.lanner.cli.machine.JoinCommand;
import io.lanner.cli.machine.ListMachinesCommand;
import io.lanner.cli.machine.RemoveMachineCommand;
import io.lanner.cli.machine.ResetCommand;
import io.lanner.cli.machine.RotateCommand;
import io.lanner.cli.machine.RouteCommand;
import io.lanner.cli.machine.SetMachineCommand;
import io.lanner.cli.move.ListDeadLettersCommand;
import io.lanner.cli.move.MoveCommand;
import io.lanner.cli.move.ResendCommand;
import io.lanner.cli.outgoing.ListOutgoingCommand;
import io.lanner.cli.outgoing.PauseCommand;
import io.lanner.cli.outgoing.PurgeOutgoingCommand;
import io.lanner.cli.outgoing.RedirectCommand;
import io.lanner.cli.outgoing.ResumeCommand;
import io.lanner.cli.queue.CreateCommand;
import io.lanner.cli.queue.DeleteCommand;
import io.lanner.cli.queue.ExistsCommand;
import io.lanner.cli.queue.ListCommand;
import io.lanner.cli.queue.MoveQueueCommand;
import io.lanner.cli.queue.PurgeCommand;
import io.lanner.cli.queue.SetCommand;
import io.lanner.cli.queue.ShowCommand;
import io.lanner.cli.receive.PeekCommand;
import io.lanner.cli.receive.ReceiveCommand;
import io.lanner.cli.replica.DetachCommand;
import io.lanner.cli.replica.HandOverCommand;
import io.lanner.cli.send.SendCommand;
import io.lanner.cli.service.ServiceCommands;
import io.lanner.cli.syntax.Entry;
import io.lanner.cli.transaction.ListTransactionsCommand;
import io.lanner.cli.transaction.ResolveCommand;
import io.lanner.cli.trial.BenchCommand;
import io.lanner.cli.trial.DemoCommand;
import io.lanner.cli.trigger.AddTriggerCommand;
import io.lanner.cli.trigger.ChangeTriggerCommand;
import io.lanner.cli.trigger.ListTriggersCommand;
import java.util.List;

/** Every command. To add one, extend {@link io.lanner.cli.syntax.Command} and give it a line here. */
final class Commands {
    private static final String FOOTER = """
            To start:
              lanner queue create orders
              lanner send orders "two coffees"
              lanner receive orders

            Exit status: 0 done, 1 failed, 2 wrong usage, 3 timed out with no message.
            'lanner --version' prints the version.
            """;

    private Commands() {}

    static Entry all() {
        return new Entry.Group(
                "lanner",
                "Durable, transactional message queues.",
                FOOTER,
                List.of(
                        new Entry.Single("serve", "Run a queue manager until it is stopped.", ServeCommand::new),
                        new Entry.Single(
                                "status", "Say whether a queue manager runs, and what it holds.", StatusCommand::new),
                        new Entry.Single(
                                "console", "Open the web console, with a one-time sign-in link.", ConsoleCommand::new),
                        queue(),
                        new Entry.Single(
                                "send", "Send a message, a file, or each line of standard input.", SendCommand::new),
                        new Entry.Single("receive", "Print messages and remove them.", ReceiveCommand::new),
                        new Entry.Single("peek", "Print messages and leave them in their queue.", PeekCommand::new),
                        new Entry.Single("move", "Move messages to another queue or a subqueue.", MoveCommand::new),
                        new Entry.Single("export", "Write a queue's messages to a file.", ExportCommand::new),
                        new Entry.Single("import", "Put the messages of such a file in a queue.", ImportCommand::new),
                        deadLetter(),
                        trigger(),
                        connector(),
                        transaction(),
                        user(),
                        group(),
                        token(),
                        new Entry.Single(
                                "invite", "Print a token with which another machine can join.", InviteCommand::new),
                        new Entry.Single("join", "Join the machine that gave out a token.", JoinCommand::new),
                        machine(),
                        DirectoryCommands.all(),
                        new Entry.Single(
                                "route", "Show the path to a machine, and why it is that one.", RouteCommand::new),
                        outgoing(),
                        identity(),
                        replica(),
                        data(),
                        ServiceCommands.all(),
                        CompletionCommands.of(Commands::all),
                        new Entry.Single("bench", "Measure throughput on a scratch queue.", BenchCommand::new),
                        new Entry.Single(
                                "demo",
                                "Run a shop and a warehouse through outages, and check the result.",
                                DemoCommand::new)));
    }

    private static Entry deadLetter() {
        return new Entry.Group(
                "deadletter",
                "See why messages failed, and send them again.",
                "",
                List.of(
                        new Entry.Single(
                                "list",
                                "Count the dead letters by destination and reason.",
                                ListDeadLettersCommand::new),
                        new Entry.Single("resend", "Send them to their destinations again.", ResendCommand::new)));
    }

    private static Entry trigger() {
        return new Entry.Group(
                "trigger",
                "Run a program or call a webhook for a queue's messages.",
                "",
                List.of(
                        new Entry.Single("add", "Add a trigger, with its first rule.", AddTriggerCommand::new),
                        new Entry.Single("rule", "Add another rule to it.", ChangeTriggerCommand::rule),
                        new Entry.Single("list", "List the triggers.", ListTriggersCommand::new),
                        new Entry.Single("disable", "Stop a trigger, and keep it.", ChangeTriggerCommand::disable),
                        new Entry.Single("enable", "Start it again.", ChangeTriggerCommand::enable),
                        new Entry.Single("remove", "Remove it.", ChangeTriggerCommand::remove)));
    }

    private static Entry connector() {
        return new Entry.Group(
                "connector",
                "Carry a queue's messages to and from mail, or another broker.",
                "",
                List.of(
                        new Entry.Single("add", "Add a connector.", AddConnectorCommand::new),
                        new Entry.Single(
                                "list", "List the connectors, and what holds them up.", ListConnectorsCommand::new),
                        new Entry.Single("set", "Change its settings.", ChangeConnectorCommand::set),
                        new Entry.Single("disable", "Stop a connector, and keep it.", ChangeConnectorCommand::disable),
                        new Entry.Single("enable", "Start it again.", ChangeConnectorCommand::enable),
                        new Entry.Single("remove", "Remove it.", ChangeConnectorCommand::remove)));
    }

    private static Entry transaction() {
        return new Entry.Group(
                "transaction",
                "See and settle external transactions that are in doubt.",
                "",
                List.of(
                        new Entry.Single("list", "List the prepared transactions.", ListTransactionsCommand::new),
                        new Entry.Single(
                                "resolve", "Commit or roll back one without its coordinator.", ResolveCommand::new)));
    }

    private static Entry user() {
        return new Entry.Group(
                "user",
                "Say who can sign in.",
                "",
                List.of(
                        new Entry.Single("add", "Add a user.", AddUserCommand::new),
                        new Entry.Single("list", "List the users.", ListingCommand::users),
                        new Entry.Single("password", "Set a user's password.", PasswordCommand::new),
                        new Entry.Single(
                                "certificate", "Let a client certificate sign a user in.", CertificateCommand::new),
                        new Entry.Single("disable", "Shut a user out, and keep its rights.", NamedCommand::disableUser),
                        new Entry.Single("enable", "Let it in again.", NamedCommand::enableUser),
                        new Entry.Single("remove", "Remove a user.", NamedCommand::removeUser)));
    }

    private static Entry group() {
        return new Entry.Group(
                "group",
                "Gather users and machines, to give them rights together.",
                "",
                List.of(
                        new Entry.Single("create", "Create a group.", NamedCommand::createGroup),
                        new Entry.Single("list", "List the groups and their members.", ListingCommand::groups),
                        new Entry.Single("add", "Add a member.", () -> new MemberCommand(true)),
                        new Entry.Single("remove", "Remove a member.", () -> new MemberCommand(false)),
                        new Entry.Single("delete", "Delete a group.", NamedCommand::deleteGroup)));
    }

    private static Entry token() {
        return new Entry.Group(
                "token",
                "Give programs credentials that expire.",
                "",
                List.of(
                        new Entry.Single("create", "Print a new token.", CreateTokenCommand::new),
                        new Entry.Single("list", "List the tokens.", ListingCommand::tokens),
                        new Entry.Single("revoke", "End a token.", NamedCommand::revokeToken)));
    }

    private static Entry machine() {
        return new Entry.Group(
                "machine",
                "List, place and remove the machines of the enterprise.",
                "",
                List.of(
                        new Entry.Single("list", "List the machines.", ListMachinesCommand::new),
                        new Entry.Single(
                                "set", "Put a machine in a site, or make it a routing server.", SetMachineCommand::new),
                        new Entry.Single("gateway", "Say which member reaches an MSMQ machine.", GatewayCommand::new),
                        new Entry.Single("address", "Say where to dial a machine.", AddressCommand::new),
                        new Entry.Single("remove", "Shut a machine out.", RemoveMachineCommand::new)));
    }

    private static Entry outgoing() {
        return new Entry.Group(
                "outgoing",
                "See and steer what waits for other machines.",
                "",
                List.of(
                        new Entry.Single("list", "List the outgoing queues.", ListOutgoingCommand::new),
                        new Entry.Single("pause", "Hold messages back.", PauseCommand::new),
                        new Entry.Single("resume", "Let them go.", ResumeCommand::new),
                        new Entry.Single("redirect", "Send them to another machine.", RedirectCommand::new),
                        new Entry.Single("purge", "Destroy them.", PurgeOutgoingCommand::new)));
    }

    private static Entry identity() {
        return new Entry.Group(
                "identity",
                "Change who this machine is.",
                "",
                List.of(
                        new Entry.Single("rotate", "Replace this machine's keys.", RotateCommand::new),
                        new Entry.Single("reset", "Become a new machine, and keep the messages.", ResetCommand::new)));
    }

    private static Entry replica() {
        return new Entry.Group(
                "replica",
                "Steer the replicas of a queue manager.",
                "",
                List.of(
                        new Entry.Single("hand-over", "Have another replica lead.", HandOverCommand::new),
                        new Entry.Single(
                                "detach", "Make a stopped replica a lone queue manager.", DetachCommand::new)));
    }

    private static Entry data() {
        return new Entry.Group(
                "data",
                "Back up, restore, check and salvage a queue manager's files.",
                "",
                List.of(
                        new Entry.Single(
                                "backup",
                                "Copy everything as it is at one moment, while it runs.",
                                BackupDataCommand::new),
                        new Entry.Single("restore", "Put a backup in place.", RestoreDataCommand::new),
                        new Entry.Single("check", "Read every message against its checksum.", CheckCommand::new),
                        new Entry.Single(
                                "salvage", "Copy all that is whole into a new directory.", SalvageCommand::new)));
    }

    private static Entry queue() {
        return new Entry.Group(
                "queue",
                "Create, inspect, change and delete queues.",
                "",
                List.of(
                        new Entry.Single("create", "Create a queue.", CreateCommand::new),
                        new Entry.Single("list", "List the queues.", ListCommand::new),
                        new Entry.Single("show", "Show a queue's properties and counts.", ShowCommand::new),
                        new Entry.Single("exists", "Say whether a queue exists.", ExistsCommand::new),
                        new Entry.Single("set", "Change a queue's label, quota or journal.", SetCommand::new),
                        new Entry.Single(
                                "grant",
                                "Give somebody rights on a queue.",
                                () -> new GrantCommand(GrantCommand.Verb.GRANT)),
                        new Entry.Single(
                                "deny",
                                "Keep rights from somebody, whatever is granted.",
                                () -> new GrantCommand(GrantCommand.Verb.DENY)),
                        new Entry.Single(
                                "revoke",
                                "Take a grant or a denial back.",
                                () -> new GrantCommand(GrantCommand.Verb.REVOKE)),
                        new Entry.Single("permissions", "Show or reset who may do what.", PermissionsCommand::new),
                        new Entry.Single("move", "Move a public queue to another machine.", MoveQueueCommand::new),
                        new Entry.Single("purge", "Destroy a queue's messages.", PurgeCommand::new),
                        new Entry.Single("delete", "Destroy a queue and its messages.", DeleteCommand::new)));
    }
}
