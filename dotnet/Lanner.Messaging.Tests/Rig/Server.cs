using System.Text.RegularExpressions;

namespace Lanner.Messaging.Tests;

/// <summary>The queue manager in LANNER_DATA, which the Java test that started this program kills and starts on request.</summary>
internal static class Server
{
    public const string AlicesPassword = "a long enough password";

    public static string Data => Environment.GetEnvironmentVariable("LANNER_DATA");

    public static string Token => TokenIn(Data);

    /// <summary>It changes with each start.</summary>
    public static int Port => PortIn(Data);

    public static string TokenIn(string data) => File.ReadAllText(Path.Combine(data, "owner.token")).Trim();

    public static int PortIn(string data) =>
        int.Parse(Regex.Match(File.ReadAllText(Path.Combine(data, "endpoints.json")), "\"httpPort\":(\\d+)").Groups[1].Value);

    /// <summary>Returns the Java test's answer.</summary>
    public static string Ask(string request)
    {
        Console.WriteLine("@" + request);
        return Console.ReadLine();
    }

    public static void Restart()
    {
        Ask("kill");
        Ask("start");
    }
}
