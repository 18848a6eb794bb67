using System.Text.RegularExpressions;

namespace Lanner.Messaging.Client;

/// <summary>What System.Messaging itself knows of paths. The queue manager takes every form, and does the real parsing.</summary>
internal static class QueuePaths
{
    public const string FormatPrefix = "FormatName:";
    public const string LabelPrefix = "Label:";

    private const RegexOptions AnyCase = RegexOptions.IgnoreCase | RegexOptions.CultureInvariant;

    private static readonly Regex Shape = new(@"^[^\\]*\\(private\$\\)?[^\\]*(\\journal\$)?$", AnyCase);
    private static readonly Regex SystemQueue = new(@"\\(journal|deadletter|xactdeadletter)\$$", AnyCase);

    public static bool Has(string path, string prefix) => path.StartsWith(prefix, StringComparison.OrdinalIgnoreCase);

    public static bool IsPlain(string path) => !Has(path, FormatPrefix) && !Has(path, LabelPrefix);

    public static bool IsSystem(string path) => SystemQueue.IsMatch(path);

    public static bool IsPrivate(string path) => path.Replace('/', '\\').IndexOf(@"\private$\", StringComparison.OrdinalIgnoreCase) >= 0;

    public static string Checked(string path) =>
        !IsPlain(Arguments.NotNull(path, nameof(path))) || Shape.IsMatch(path)
            ? path
            : throw new ArgumentException($@"'{path}' is no queue path; write it like .\private$\orders.", nameof(path));

    /// <summary>A path as the queue manager writes it, in MSMQ's spelling and with the machine's own name for a dot.</summary>
    public static string PathNameOf(string path, Manager manager)
    {
        string name = path.Replace('/', '\\');
        return Has(name, @".\") ? manager.MachineName + name.Substring(1) : name;
    }

    /// <summary>The direct format name for a path, which needs no directory.</summary>
    public static string DirectNameOf(string path, Manager manager)
    {
        string name = PathNameOf(path, manager);
        Match system = SystemQueue.Match(name);
        if (system.Success)
        {
            string owner = name.Substring(0, system.Index);
            string kind = system.Groups[1].Value.ToUpperInvariant().Replace("XACTDEADLETTER", "DEADXACT");
            name = owner.Contains('\\') ? $"{owner};{kind}" : $@"{owner}\SYSTEM$;{kind}";
        }
        return "DIRECT=OS:" + name;
    }

    /// <summary>The Path of a queue that a received message names.</summary>
    public static string FormatPathOf(string address, Manager manager) =>
        Has(address, LabelPrefix) || Has(address, "List:") ? address
        : "FORMATNAME:" + (Has(address, FormatPrefix) ? address.Substring(FormatPrefix.Length)
            : Regex.IsMatch(address, "^[A-Z]+=") ? address
            : DirectNameOf(address, manager));
}
