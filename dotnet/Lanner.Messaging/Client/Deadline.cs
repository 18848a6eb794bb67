using System.Diagnostics;

namespace Lanner.Messaging.Client;

/// <summary>When a read stops waiting. The default has passed.</summary>
internal readonly struct Deadline
{
    /// <summary>A longer wait is made of several requests, so that a dead connection is noticed.</summary>
    private const int LongestPollMs = 300_000;

    private static readonly Stopwatch Clock = Stopwatch.StartNew();

    private readonly long atMs;

    public Deadline(TimeSpan timeout)
    {
        long ms = (long)timeout.TotalMilliseconds;
        if (ms is < 0 or > uint.MaxValue)
        {
            throw new ArgumentException($"A timeout is from zero to MessageQueue.InfiniteTimeout, and not {timeout}.", nameof(timeout));
        }
        atMs = ms == uint.MaxValue ? long.MaxValue : Clock.ElapsedMilliseconds + ms;
    }

    /// <summary>Zero once it has passed.</summary>
    public int NextPollMs => (int)Math.Max(0, Math.Min(LongestPollMs, atMs - Clock.ElapsedMilliseconds));
}
