package io.lanner.core.address;

/** Reads {@code [machine/][private$/]name[;subqueue][/journal$]} and the paths of system queues. */
final class PathNames {
    static final String PRIVATE = "private$";
    static final String SYSTEM = "system$";
    static final String FORM = "orders, machine/private$/orders or machine/orders";

    private PathNames() {}

    static Address parse(String text) {
        String path = text.replace('\\', '/');
        int slash = path.indexOf('/');
        if (slash < 0) {
            return named(Machine.DOT, true, path, false);
        }
        if (Ascii.startsWith(path, PRIVATE + "/")) {
            return onMachine(Machine.DOT, path);
        }
        if (Ascii.startsWith(path, "http://") || Ascii.startsWith(path, "https://")) {
            throw new Malformed("a URL needs DIRECT= before it", QueueUrls.FORM);
        }
        return parseDirect(path);
    }

    /** Reads what follows {@code DIRECT=OS:} or {@code DIRECT=TCP:}, where the machine cannot be left out. */
    static Address parseDirect(String text) {
        String path = text.replace('\\', '/');
        int slash = path.indexOf('/');
        if (slash < 0) {
            throw new Malformed("it needs both a machine and a queue", FormatNames.DIRECT_FORM);
        }
        return onMachine(Machine.parse(path.substring(0, slash)), path.substring(slash + 1));
    }

    private static Address onMachine(Machine machine, String path) {
        SystemKind kind = SystemKind.ofPathName(path);
        if (kind != null) {
            return new Address.SystemQueue(machine, kind);
        }
        if (Ascii.is(path, SYSTEM) || Ascii.startsWith(path, SYSTEM + ";")) {
            String suffix = Suffixed.split(path, ';').suffix();
            return new Address.SystemQueue(
                    machine, SystemKind.ofSuffix(suffix, "DIRECT=OS:machine\\SYSTEM$;DEADLETTER"));
        }
        boolean isPrivate = Ascii.startsWith(path, PRIVATE + "/");
        Suffixed queue = Suffixed.split(isPrivate ? path.substring(PRIVATE.length() + 1) : path, '/');
        String last = queue.suffix();
        if (last != null && !Ascii.is(last, SystemKind.JOURNAL.pathName())) {
            throw new Malformed("only /journal$ may follow the queue name " + Quoting.quote(queue.stem()), FORM);
        }
        return named(machine, isPrivate, queue.stem(), last != null);
    }

    private static Address named(Machine machine, boolean isPrivate, String text, boolean journal) {
        Suffixed name = Suffixed.split(text, ';');
        String suffix = name.suffix();
        if (!journal && suffix != null && Ascii.is(suffix, SystemKind.JOURNAL.suffix())) {
            return new Address.Named(machine, isPrivate, name.stem(), null, true);
        }
        return new Address.Named(machine, isPrivate, name.stem(), suffix, journal);
    }
}
