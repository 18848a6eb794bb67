// Runs 'lanner serve' as a Windows service. In C# 5, which is what the compiler that comes with Windows takes.
// With --console it runs in the foreground until its standard input ends.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Security.AccessControl;
using System.Security.Principal;
using System.ServiceProcess;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

sealed class ServiceHost : ServiceBase
{
    const long OutputBytes = 1 << 20;

    readonly int stopMs;
    readonly string data;
    readonly Process server = new Process();
    readonly object outputLock = new object();
    volatile bool stopping;

    // One a line: the service's name, the seconds that a stop may take, the data directory, and the command.
    ServiceHost(string[] lines)
    {
        ServiceName = lines[0];
        CanShutdown = true;
        stopMs = int.Parse(lines[1]) * 1000;
        data = lines[2];
        server.StartInfo = new ProcessStartInfo(lines[3], string.Join(" ", lines.Skip(4).Select(Quoted)))
        {
            UseShellExecute = false,
            CreateNoWindow = true,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            StandardOutputEncoding = Encoding.UTF8,
            StandardErrorEncoding = Encoding.UTF8
        };
    }

    static int Main(string[] arguments)
    {
        var host = new ServiceHost(File.ReadAllLines(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "service.txt")));
        if (!arguments.Contains("--console"))
        {
            Run(host);
            return 0;
        }
        host.OnStart(arguments);
        Console.In.ReadToEnd();
        host.StopServer();
        host.server.WaitForExit();
        return host.server.ExitCode;
    }

    // Backslashes count double before a quote, and so before the closing one.
    static string Quoted(string word)
    {
        return "\"" + Regex.Replace(word, "(\\\\*)(\"|\\z)",
            found => found.Groups[1].Value + found.Groups[1].Value + (found.Groups[2].Length > 0 ? "\\\"" : "")) + "\"";
    }

    protected override void OnStart(string[] arguments)
    {
        server.OutputDataReceived += (sender, line) => OnOutput(line.Data);
        server.ErrorDataReceived += (sender, line) => Keep(line.Data);
        server.Start();
        server.BeginOutputReadLine();
        server.BeginErrorReadLine();
        new Thread(Watch) { IsBackground = true }.Start();
    }

    protected override void OnStop()
    {
        RequestAdditionalTime(stopMs);
        StopServer();
    }

    protected override void OnShutdown()
    {
        StopServer();
    }

    // The server stops cleanly when its input ends, and so it does if this process is killed.
    void StopServer()
    {
        stopping = true;
        server.StandardInput.Close();
        if (!server.WaitForExit(stopMs))
        {
            server.Kill();
        }
    }

    // Windows restarts a service whose process ends unasked.
    void Watch()
    {
        while (!server.WaitForExit(int.MaxValue))
        {
            // With no time limit it would wait for the pipes too, which a trigger's program may hold open.
        }
        if (!stopping)
        {
            Thread.Sleep(500); // For its last words to be kept.
            Keep("The server ended with status " + server.ExitCode);
            Environment.Exit(server.ExitCode == 0 ? 1 : server.ExitCode);
        }
    }

    void OnOutput(string line)
    {
        Keep(line);
        if (line != null && line.StartsWith("ready lanner://", StringComparison.Ordinal)
            && Environment.OSVersion.Platform == PlatformID.Win32NT)
        {
            LetAdministratorsRead("owner.token");
            LetAdministratorsRead("endpoints.json");
        }
    }

    // The server keeps these to its own account, which nobody can sign in as.
    void LetAdministratorsRead(string name)
    {
        try
        {
            string file = Path.Combine(data, name);
            FileSecurity security = File.GetAccessControl(file, AccessControlSections.Access);
            security.AddAccessRule(new FileSystemAccessRule(
                new SecurityIdentifier(WellKnownSidType.BuiltinAdministratorsSid, null),
                FileSystemRights.Read, AccessControlType.Allow));
            File.SetAccessControl(file, security);
        }
        catch (SystemException e)
        {
            Keep("Cannot let administrators read " + name + ": " + e.Message);
        }
    }

    void Keep(string line)
    {
        if (line == null)
        {
            return;
        }
        lock (outputLock)
        {
            try
            {
                var file = new FileInfo(Path.Combine(data, "service.log"));
                File.AppendAllText(file.FullName, line + Environment.NewLine);
                if (file.Length >= OutputBytes)
                {
                    File.Delete(file.FullName + ".old");
                    File.Move(file.FullName, file.FullName + ".old");
                }
            }
            catch (SystemException)
            {
                // A full disk must not stop the server.
            }
        }
    }
}
