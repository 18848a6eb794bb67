using System.Diagnostics;
using System.Threading.Tasks;

namespace Lanner.Messaging.Benchmark;

/// <summary>All links send for a time, and then receive what was sent. It fails on a loss, a duplicate, a change or a reordering.</summary>
internal sealed class Turn(ILink[] links, int bodyBytes)
{
    /// <summary>Keeps a turn of large bodies from filling the disk.</summary>
    private const long MostBytes = 512 << 20;

    private readonly int[] sent = new int[links.Length];

    public int Messages => sent.Sum();

    public double Send(TimeSpan time)
    {
        var clock = Stopwatch.StartNew();
        return Rate(sender =>
        {
            byte[] body = Filled();
            body[0] = (byte)sender;
            for (; sent[sender] == 0 || (clock.Elapsed < time && sent[sender] < MostBytes / bodyBytes / links.Length); sent[sender]++)
            {
                BitConverter.GetBytes(sent[sender]).CopyTo(body, 1);
                links[sender].Send(body);
            }
        });
    }

    public double Receive()
    {
        int[][] times = sent.Select(count => new int[count]).ToArray();
        byte[] expected = Filled();
        int left = Messages;
        return Rate(receiver =>
        {
            var next = new int[links.Length];
            while (Interlocked.Decrement(ref left) >= 0)
            {
                byte[] body = links[receiver].Receive();
                int number = BitConverter.ToInt32(body, 1);
                if (!HasFilling(body, expected) || number < next[body[0]] || Interlocked.Increment(ref times[body[0]][number]) > 1)
                {
                    throw new InvalidDataException($"message {number} of sender {body[0]} is changed, out of order or repeated");
                }
                next[body[0]] = number + 1;
            }
        });
    }

    /// <summary>The first eight bytes hold the sender and the number.</summary>
    private static bool HasFilling(byte[] body, byte[] expected)
    {
        bool same = body.Length == expected.Length;
        for (int at = 8; same && at < body.Length; at += 8)
        {
            same = BitConverter.ToInt64(body, at) == BitConverter.ToInt64(expected, at);
        }
        return same;
    }

    private byte[] Filled()
    {
        var body = new byte[bodyBytes];
        new Random(bodyBytes).NextBytes(body);
        return body;
    }

    private double Rate(Action<int> eachLink)
    {
        var clock = Stopwatch.StartNew();
        Task.WaitAll(links.Select((_, index) => Task.Factory.StartNew(() => eachLink(index), TaskCreationOptions.LongRunning)).ToArray());
        return Messages / clock.Elapsed.TotalSeconds;
    }
}
