using System.Collections.Concurrent;
using System.Globalization;

namespace Lanner.Messaging.Client;

/// <summary>
/// Makes sends and commits safe to repeat. Each goes under an idempotency key and the next number of that key, so the queue manager
/// keeps one entry for each thread and queue, and not one for each message. Thread-safe.
/// </summary>
internal sealed class Producers(Api api)
{
    private const int MostAddresses = 4096;

    private sealed class Producer
    {
        public readonly string Key = Guid.NewGuid().ToString("N");
        public long Done;
    }

    private readonly Dictionary<string, Stack<Producer>> idle = [];
    private readonly ConcurrentDictionary<string, bool> keepsKeys = new();

    /// <summary>Whether a receiver can keep a key in its queue. Not every queue of another machine allows it.</summary>
    public bool CanKey(string address)
    {
        if (keepsKeys.TryGetValue(address, out bool known))
        {
            return known;
        }
        if (keepsKeys.Count >= MostAddresses)
        {
            keepsKeys.Clear();
        }
        try
        {
            api.Call(new Request("GET", "/api/key").With("queue", address).With("key", "any"));
            return keepsKeys[address] = true;
        }
        catch (MessageQueueException e) when (e.LannerCode is "ACCESS_DENIED" or "UNSUPPORTED_FORMAT_NAME_OPERATION")
        {
            return keepsKeys[address] = false;
        }
        catch (MessageQueueException e) when (!e.IsTransient)
        {
            return false; // It may pass, so the next receive asks again.
        }
    }

    /// <summary>Carries out a request whose key is kept at that address, exactly once unless it throws.</summary>
    public Json Call(string address, Request request)
    {
        int plainHeaders = request.AsRepeatable().Headers.Length;
        for (Producer producer = Take(address); ; producer = new Producer())
        {
            request.Headers.Length = plainHeaders;
            request.WithHeader("Idempotency-Key", producer.Key)
                .WithHeader("Idempotency-Sequence", (producer.Done + 1).ToString(CultureInfo.InvariantCulture));
            try
            {
                Json sent = api.Call(request).ToJson();
                // A duplicate of nothing means that a copy of this process, as from a snapshot, has the same key.
                if (request.MayHaveRun || !sent.Flag("duplicate"))
                {
                    producer.Done++;
                    Keep(address, producer);
                    return sent;
                }
            }
            catch (MessageQueueException e) when (e.LannerCode == "POSITION_MISMATCH" && producer.Done > 0)
            {
                // The queue has been made anew, or has forgotten a key that rested for a week.
                request.MayHaveRun = false;
            }
            catch (MessageQueueException e) when (!e.OutcomeUnknown)
            {
                // Any other key is dropped: a request that is still on its way could take the next message's number.
                Keep(address, producer);
                keepsKeys.TryRemove(address, out _); // The right may have been taken away.
                throw;
            }
        }
    }

    private Producer Take(string address)
    {
        lock (idle)
        {
            return idle.TryGetValue(address, out Stack<Producer>? some) && some.Count > 0 ? some.Pop() : new Producer();
        }
    }

    private void Keep(string address, Producer producer)
    {
        lock (idle)
        {
            if (!idle.TryGetValue(address, out Stack<Producer>? some))
            {
                if (idle.Count >= MostAddresses)
                {
                    idle.Clear();
                }
                idle[address] = some = new Stack<Producer>();
            }
            some.Push(producer);
        }
    }
}
