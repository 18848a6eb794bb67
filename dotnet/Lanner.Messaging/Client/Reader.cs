using System.Diagnostics;

namespace Lanner.Messaging.Client;

/// <summary>One queue's reads, from its opening until it is closed. Each gives null if nothing came in time. Thread-safe.</summary>
internal sealed class Reader(Manager manager, string address, bool exclusive)
{
    public const string Locked = "MESSAGE_LOCKED_UNDER_TRANSACTION";

    private readonly CancellationTokenSource closing = new();
    private readonly Holder? claim = exclusive ? new Holder(manager.Api, address) : null;

    /// <summary>Whether the last read reached the queue.</summary>
    private volatile bool working;

    public Manager Manager => manager;

    public string Address => address;

    /// <summary>Fails if the queue cannot be read, and takes up an exclusive receive.</summary>
    public void Verify()
    {
        try
        {
            if (!working)
            {
                Peek(Selection.Nothing, default);
            }
        }
        catch (MessageQueueException e) when (e.IsTransient)
        {
            // The read will tell of it. To throw here would end a listener's chain of reads for good.
        }
    }

    public Response? Peek(Selection selection, Deadline deadline) => Poll(deadline, closing.Token, waitMs =>
    {
        Claim(closing.Token);
        try
        {
            return manager.Api.Once(Ask("GET", "/api/message", selection, waitMs, closing.Token));
        }
        catch (MessageQueueException e) when (e.MessageQueueErrorCode == MessageQueueErrorCode.MessageNotFound)
        {
            return null;
        }
    });

    /// <summary>Without a transaction, the message is removed once it is unpacked, so that nothing can fail after that.</summary>
    public Message? Receive(Selection selection, Deadline deadline, Work? transaction, Func<Response, Message> unpack)
    {
        while (Take(selection, deadline, transaction != null, closing.Token) is var (answer, lease))
        {
            Message message;
            try
            {
                message = unpack(answer);
            }
            catch
            {
                lease.GiveBack();
                throw;
            }
            Work work = transaction ?? new Work();
            work.Receive(manager, lease);
            if (transaction != null || Removes(work))
            {
                return message;
            }
        }
        return null;
    }

    private bool Removes(Work alone)
    {
        try
        {
            alone.Commit();
            return true;
        }
        catch (MessageQueueException e) when (e.OutcomeUnknown)
        {
            // This may be the only copy. If it is not, the other comes with a higher DeliveryCount.
            Warnings.Report($"a message was received from {address}, and may be delivered again", e);
            return true;
        }
        catch (MessageQueueException e) when (e.LannerCode == Problems.TransactionAborted)
        {
            return false;
        }
    }

    /// <summary>Locks a message: if <paramref name="held"/>, for as long as this process lives, and otherwise briefly.</summary>
    public (Response Message, Lease Lease)? Take(Selection selection, Deadline deadline, bool held, CancellationToken cancellation)
    {
        // The lease is named here, so that one whose answer is lost can be given back before the next message is taken.
        string? unanswered = null;
        string? holder = null;
        try
        {
            Response? message = Poll(deadline, cancellation, waitMs =>
            {
                if (unanswered != null)
                {
                    Abort(unanswered);
                    unanswered = null;
                }
                holder = held ? manager.Holder.Open() : null;
                string? claimed = Claim(cancellation);
                unanswered = Guid.NewGuid().ToString();
                try
                {
                    Response answer = manager.Api.Once(Ask("POST", "/api/receive", selection, waitMs, cancellation)
                        .With("leaseId", unanswered).With("holder", holder).With("exclusive", claimed));
                    unanswered = null;
                    return answer.Status == 204 ? null : answer;
                }
                catch (MessageQueueException e) when (!e.OutcomeUnknown)
                {
                    unanswered = null;
                    if (e.MessageQueueErrorCode == MessageQueueErrorCode.InvalidHandle && !cancellation.IsCancellationRequested)
                    {
                        manager.Holder.Drop(holder);
                        claim?.Drop(claimed);
                        e.IsTransient = true;
                    }
                    throw;
                }
            });
            return message == null ? null : (message, new Lease(this, message.Required("Lanner-Lease"), holder, message));
        }
        finally
        {
            if (unanswered != null)
            {
                Abandon(unanswered, holder);
            }
        }
    }

    /// <summary>Never fails. If the queue manager cannot be told, the lease runs out or ends with its holder.</summary>
    public void Abandon(string lease, string? holder)
    {
        try
        {
            Abort(lease);
        }
        catch (MessageQueueException)
        {
            manager.Holder.Drop(holder);
        }
    }

    private void Abort(string lease)
    {
        try
        {
            manager.Api.Once(new Request("POST", $"/api/leases/{lease}/abort"));
        }
        catch (MessageQueueException e) when (e.LannerCode is Problems.TransactionAborted or "MESSAGE_ALREADY_RECEIVED")
        {
            // It has ended, or was never granted.
        }
    }

    private string? Claim(CancellationToken cancellation)
    {
        if (claim == null)
        {
            return null;
        }
        lock (claim)
        {
            return cancellation.IsCancellationRequested ? throw Problems.Canceled() : closing.IsCancellationRequested ? null : claim.Open();
        }
    }

    private Request Ask(string method, string route, Selection selection, int waitMs, CancellationToken cancellation) =>
        selection.AddTo(new Request(method, route) { WaitMs = waitMs, Cancellation = cancellation }.With("queue", address))
            .With("timeout", waitMs == 0 ? null : waitMs + "ms");

    private Response? Poll(Deadline deadline, CancellationToken cancellation, Func<int, Response?> attempt)
    {
        for (Patience patience = default; ;)
        {
            var lasted = Stopwatch.StartNew();
            int waitMs = deadline.NextPollMs;
            try
            {
                Response? found = attempt(waitMs);
                working = true;
                if (found != null || deadline.NextPollMs == 0)
                {
                    return found;
                }
                patience = default;
            }
            catch (MessageQueueException failure)
            {
                working = false;
                // Time beyond the wait that was asked for is silence, and no sign of life.
                patience.ForgiveAfter(TimeSpan.FromMilliseconds(Math.Min(waitMs, lasted.ElapsedMilliseconds)));
                failure.OutcomeUnknown = false; // Nothing is removed before a commit.
                if (!patience.Outlasts(failure, cancellation))
                {
                    throw;
                }
            }
        }
    }

    /// <summary>Ends the reads that wait. What transactions have received stays theirs.</summary>
    public void Close()
    {
        closing.Cancel();
        if (claim != null)
        {
            lock (claim)
            {
                claim.Close();
            }
        }
    }
}
