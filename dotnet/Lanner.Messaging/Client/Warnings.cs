using System.Diagnostics;

namespace Lanner.Messaging.Client;

/// <summary>Tells of what no caller is there to hear.</summary>
internal static class Warnings
{
    public static void Report(string what, Exception? cause)
    {
        string line = cause == null ? $"Lanner: {what}" : $"Lanner: {what}: {cause.GetType().Name}: {cause.Message}";
        Trace.TraceWarning(line);
        Console.Error.WriteLine(line);
    }
}
