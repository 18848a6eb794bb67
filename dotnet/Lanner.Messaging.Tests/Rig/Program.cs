using System.Diagnostics;
using System.Reflection;

namespace Lanner.Messaging.Tests;

/// <summary>
/// Runs each public method of each class whose name ends in Tests, and prints a line for it. DotNetClientTest starts it
/// and serves its requests. An argument picks the tests whose names have that text, or with a leading minus the others.
/// </summary>
internal static class Program
{
    public static bool IsMono => Type.GetType("Mono.Runtime") != null;

    /// <summary>Another process of this program, which receives in a transaction and then hangs.</summary>
    public static Process StartHolding(string path) => Process.Start(
        new ProcessStartInfo(IsMono ? "mono" : "dotnet", $"\"{typeof(Program).Assembly.Location}\" --hold {path.Replace('\\', '/')}")
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
        });

    private static int Main(string[] arguments)
    {
        if (arguments.FirstOrDefault() == "--hold")
        {
            using MessageQueueTransaction transaction = Begun();
            Console.WriteLine(new MessageQueue(arguments[1], sharedModeDenyReceive: true).Receive(transaction).Label);
            return Console.In.Read();
        }
        IEnumerable<MethodInfo> tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .OrderBy(type => type.Name).SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
        foreach (MethodInfo test in tests)
        {
            string name = $"{test.DeclaringType.Name}.{test.Name}";
            if (arguments.All(pick => name.Contains(pick.TrimStart('-')) != (pick[0] == '-')))
            {
                Console.WriteLine(Run(test, name));
            }
        }
        return 0;
    }

    private static string Run(MethodInfo test, string name)
    {
        try
        {
            test.Invoke(null, null);
            return "PASS " + name;
        }
        catch (TargetInvocationException e)
        {
            return $"FAIL {name} {e.InnerException.ToString().Replace("\r", "").Replace('\n', '\t')}";
        }
        finally
        {
            LannerClient.ReconnectTimeout = TimeSpan.FromSeconds(30);
            LannerClient.UseEnvironment();
        }
    }
}
