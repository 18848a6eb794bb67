using System.Diagnostics;

namespace Lanner.Messaging.Benchmark;

/// <summary>
/// The row "dotnet" of benchmarks/run: System.Messaging and plain HTTP by turns, on the queue manager in LANNER_DATA.
/// It takes the HTTP port and the milliseconds of the rehearsal and of a turn, and prints the median rates.
/// </summary>
internal static class Program
{
    private const string Path = @".\private$\dotnet";
    private const int Turns = 9;

    private static readonly (string Name, int Threads, int BodyBytes)[] Shapes = [("Small", 16, 1024), ("Large", 16, 65536), ("Alone", 1, 1024)];

    private static void Main(string[] arguments)
    {
        int[] numbers = Array.ConvertAll(arguments, int.Parse);
        (int port, int rehearseMs, TimeSpan turnTime) = (numbers[0], numbers[1], TimeSpan.FromMilliseconds(numbers[2]));
        string token = File.ReadAllText(Environment.GetEnvironmentVariable("LANNER_DATA") + "/owner.token").Trim();
        MessageQueue queue = MessageQueue.Create(Path);
        (string Name, ILink[] Links)[] clients =
        [
            ("http", Enumerable.Range(0, 16).Select(ILink (_) => new PlainLink(port, token, Path)).ToArray()),
            ("dotnet", Enumerable.Range(0, 16).Select(ILink (_) => new MessagingLink(Path)).ToArray()),
        ];

        long verified = 0;
        IEnumerable<(string Field, double Rate)> Round(int number)
        {
            foreach ((string shape, int threads, int bodyBytes) in Shapes)
            {
                // Who goes first changes, so that neither always follows the other's writes.
                foreach ((string client, ILink[] links) in clients.OrderBy(each => (each.Name == "http") == (number % 2 == 0)))
                {
                    var turn = new Turn(links.Take(threads).ToArray(), bodyBytes);
                    yield return ($"{client}Send{shape}", turn.Send(turnTime));
                    yield return ($"{client}Receive{shape}", turn.Receive());
                    verified += queue.GetAllMessages().Length == 0 ? turn.Messages : throw new InvalidDataException("a message was sent twice");
                }
            }
        }

        for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds < rehearseMs;)
        {
            _ = Round(0).ToList();
        }
        IEnumerable<string> medians = Enumerable.Range(0, Turns).SelectMany(Round).GroupBy(each => each.Field, each => each.Rate)
            .Select(rates => $"{rates.Key}={(long)rates.OrderBy(rate => rate).ElementAt(Turns / 2)}").ToList();
        Console.WriteLine($"{string.Join(" ", medians)} verified={verified}");
    }
}
