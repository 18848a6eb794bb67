namespace Lanner.Messaging.Client;

/// <summary>
/// A transaction's sends and receives. The sends stay here until they travel with the commit, so that it can be
/// repeated whole after a lost answer or a restart. Thread-safe.
/// </summary>
internal sealed class Work
{
    /// <summary>Each round follows a restart or a lost connection.</summary>
    private const int MostRounds = 10;

    private readonly List<byte[]> sends = [];
    private readonly List<Lease> leases = [];
    private Manager? manager;
    private string? firstAddress;
    private string? incarnation;
    private int sendCount;
    private bool keyed;
    private bool ended;

    /// <summary>Returns the message's id, which is chosen here because a sender reads it before the commit.</summary>
    public string Send(Manager at, string address, Outgoing message)
    {
        lock (sends)
        {
            Join(at);
            string id = $@"{incarnation ??= Guid.NewGuid().ToString()}\{++sendCount}";
            firstAddress ??= address;
            sends.Add(message.ToLine(address, id));
            sends.Add(message.Body);
            return id;
        }
    }

    public void Receive(Manager at, Lease lease)
    {
        try
        {
            lock (sends)
            {
                Join(at);
                leases.Add(lease);
            }
        }
        catch (MessageQueueException)
        {
            lease.GiveBack();
            throw;
        }
    }

    private void Join(Manager at)
    {
        if (ended || (manager ??= at) != at)
        {
            throw new MessageQueueException(
                MessageQueueErrorCode.TransactionUsage, ended ? "the transaction has ended" : "a transaction cannot span two queue managers");
        }
    }

    /// <summary>Says whether it is the first to end it, and there is anything to do.</summary>
    private bool End()
    {
        lock (sends)
        {
            bool first = !ended;
            ended = true;
            return first && manager != null;
        }
    }

    public void Abort()
    {
        if (End())
        {
            GiveBack();
        }
    }

    /// <summary>If it throws, the transaction is aborted, unless the exception says that its outcome is unknown.</summary>
    public void Commit() => Finish(at =>
    {
        keyed = firstAddress != null || at.Producers.CanKey(leases[0].Address);
        if (keyed)
        {
            string keeper = firstAddress ?? leases[0].Address;
            at.Producers.Call(keeper, AsRequest().With("keyQueue", keeper));
        }
        else
        {
            at.Api.Call((leases.Count == 1 ? new Request("POST", $"/api/leases/{leases[0].Id}/commit") : AsRequest()).AsRepeatable());
        }
    });

    /// <summary>Null if it holds nothing. If it throws, the transaction is aborted.</summary>
    public Prepared? Prepare()
    {
        Prepared? prepared = null;
        Finish(at =>
        {
            prepared = new Prepared(at.Api);
            try
            {
                at.Api.Call(AsRequest().With("prepare", prepared.Xid));
            }
            catch (MessageQueueException e) when (e.OutcomeUnknown)
            {
                // No key can guard a prepare, so it is undone and made afresh.
                throw prepared.Decide(commit: false) ? Aborted("the answer to its prepare was lost") : e;
            }
        });
        return prepared;
    }

    private void Finish(Action<Manager> attempt)
    {
        if (!End())
        {
            return;
        }
        try
        {
            for (int round = 1; ; round++)
            {
                try
                {
                    attempt(manager!);
                    return;
                }
                catch (MessageQueueException e) when (e.LannerCode == Problems.TransactionAborted && round < MostRounds)
                {
                    // By a key the queue manager knows that no earlier attempt took effect.
                    TakeAgain(mayHaveCommitted: e.OutcomeUnknown && !keyed);
                }
            }
        }
        catch
        {
            GiveBack();
            throw;
        }
    }

    /// <summary>A restart unlocks what was received. The transaction can go on if nobody else has taken any of it.</summary>
    private void TakeAgain(bool mayHaveCommitted)
    {
        GiveBack();
        bool whole = true;
        try
        {
            for (int i = 0; i < leases.Count && (whole || mayHaveCommitted); i++)
            {
                Lease? again = leases[i].TakeAgain();
                leases[i] = again ?? leases[i];
                whole &= again != null;
                mayHaveCommitted &= again == null; // A commit would have removed them all.
            }
            if (!whole)
            {
                throw Aborted("a message that it had received was unlocked by a restart or a lost connection, and is no longer there");
            }
        }
        catch (MessageQueueException e)
        {
            e.OutcomeUnknown = mayHaveCommitted;
            throw;
        }
    }

    private static MessageQueueException Aborted(string why) =>
        new(MessageQueueErrorCode.TransactionSequence, "the transaction cannot go on: " + why) { LannerCode = Problems.TransactionAborted };

    private void GiveBack() => leases.ForEach(lease => lease.GiveBack());

    private Request AsRequest()
    {
        var request = new Request("POST", "/api/transactions/stream");
        request.Body.AddRange(leases.Select(lease => Encoding.UTF8.GetBytes(Json.Write([("lease", lease.Id)]) + "\n")));
        request.Body.AddRange(sends);
        return request;
    }
}
