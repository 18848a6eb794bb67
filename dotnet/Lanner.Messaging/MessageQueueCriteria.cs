using System.Globalization;

namespace System.Messaging;

/// <summary>What public queues are searched by. All that are set must match, and reading one that is not is an error.</summary>
public class MessageQueueCriteria
{
    private static readonly DateTime Earliest = new(1970, 1, 1);
    private static readonly DateTime Latest = new(2038, 1, 19);

    /// <summary>By the names of the API's query parameters.</summary>
    private readonly Dictionary<string, object> values = [];

    public string Label { get => Get<string>("label"); set => values["label"] = Arguments.NotNull(value, nameof(value)); }

    public Guid Category { get => Get<Guid>("category"); set => values["category"] = value; }

    public string MachineName
    {
        get => Get<string>("machine");
        set
        {
            MessageQueue.GetMachineId(value);
            values["machine"] = value;
        }
    }

    public DateTime CreatedAfter { get => Get<DateTime>("createdAfter"); set => Bound("createdAfter", value, "createdBefore", other => other < value); }

    public DateTime CreatedBefore { get => Get<DateTime>("createdBefore"); set => Bound("createdBefore", value, "createdAfter", other => other > value); }

    public DateTime ModifiedAfter { get => Get<DateTime>("modifiedAfter"); set => Bound("modifiedAfter", value, "modifiedBefore", other => other < value); }

    public DateTime ModifiedBefore { get => Get<DateTime>("modifiedBefore"); set => Bound("modifiedBefore", value, "modifiedAfter", other => other > value); }

    public void ClearAll() => values.Clear();

    internal IEnumerable<Json> Find()
    {
        var request = new Request("GET", "/api/directory/queues");
        foreach (KeyValuePair<string, object> each in values)
        {
            // MSMQ compares whole seconds, so a bound stands at the end of its second.
            request.With(each.Key, each.Value is DateTime time
                ? time.ToUniversalTime().ToString("yyyy-MM-dd'T'HH:mm:ss'.999Z'", CultureInfo.InvariantCulture)
                : each.Value.ToString());
        }
        return LannerClient.Manager.Api.Call(request).ToJson().Objects("queues");
    }

    private T Get<T>(string name) =>
        values.TryGetValue(name, out object? value) ? (T)value : throw new InvalidOperationException($"The criterion {name} is not set.");

    /// <summary>A bound that passes its opposite drags that along.</summary>
    private void Bound(string name, DateTime value, string opposite, Func<DateTime, bool> isPassed)
    {
        values[name] = value >= Earliest && value <= Latest ? value : throw new ArgumentException("A date is from 1970-01-01 to 2038-01-19.", nameof(value));
        if (values.TryGetValue(opposite, out object? other) && isPassed((DateTime)other))
        {
            values[opposite] = value;
        }
    }
}
