using System.Diagnostics;

namespace Lanner.Messaging.Http;

/// <summary>Paces one call's attempts while the queue manager is away.</summary>
internal struct Patience
{
    private const int LongestPauseMs = 500;

    private Stopwatch? sinceFailure;
    private int pauseMs;

    /// <summary>Pauses and says true, unless the failure is for good or the time is up.</summary>
    public bool Outlasts(MessageQueueException failure, CancellationToken cancellation)
    {
        sinceFailure ??= Stopwatch.StartNew();
        if (!failure.IsTransient || sinceFailure.Elapsed >= LannerClient.ReconnectTimeout)
        {
            return false;
        }
        if (cancellation.WaitHandle.WaitOne(pauseMs))
        {
            throw Problems.Canceled();
        }
        pauseMs = Math.Min(LongestPauseMs, 2 * pauseMs + 10);
        return true;
    }

    /// <summary>A connection that broke after a long wait had been working, so its failure starts a new outage.</summary>
    public void ForgiveAfter(TimeSpan attempt)
    {
        if (attempt > TimeSpan.FromSeconds(15))
        {
            this = default;
        }
    }
}
