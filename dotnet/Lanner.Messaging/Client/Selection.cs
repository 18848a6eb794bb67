using System.Globalization;

namespace Lanner.Messaging.Client;

/// <summary>Which message a read is for, as a query parameter of the API. The default is the first.</summary>
internal readonly struct Selection(string name, string value)
{
    /// <summary>The API takes lookup ids below this.</summary>
    private const long Beyond = 1L << 62;

    /// <summary>Matches no message, so a read only tries the right to read.</summary>
    public static Selection Nothing => Near("from", Beyond - 1);

    public static Selection At(long lookupId) => lookupId is >= 0 and < Beyond ? Near("lookupId", lookupId) : Nothing;

    public static Selection Of(MessageLookupAction action, long lookupId) => Arguments.Defined(action, nameof(action)) switch
    {
        MessageLookupAction.Current => At(lookupId),
        MessageLookupAction.Next => lookupId < Beyond - 1 ? Near("from", Math.Max(0, lookupId + 1)) : Nothing,
        MessageLookupAction.Previous => lookupId > 0 ? Near("upTo", lookupId - 1) : Nothing,
        _ when lookupId != 0 => throw new MessageQueueException(MessageQueueErrorCode.InvalidParameter, "with First and Last, the lookup id has to be 0"),
        MessageLookupAction.First => default,
        _ => Near("upTo", Beyond),
    };

    public static Selection ById(string id) => MessageIds.IsOne(Arguments.NotNull(id, nameof(id))) ? new("id", id) : Nothing;

    public static Selection ByCorrelationId(string correlationId) =>
        Arguments.NotNull(correlationId, nameof(correlationId)) == "" ? Nothing : new("correlationId", correlationId);

    private static Selection Near(string name, long lookupId) => new(name, lookupId.ToString(CultureInfo.InvariantCulture));

    public Request AddTo(Request request) => request.With(name, value);
}
