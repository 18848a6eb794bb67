namespace System.Messaging;

// A look-up that finds nothing throws InvalidOperationException, or IOTimeout if it was given a timeout.
public partial class MessageQueue
{
    public Message PeekById(string id) => Found(Look(Selection.ById(id), TimeSpan.Zero));

    public Message ReceiveById(string id) => Found(Take(Selection.ById(id), TimeSpan.Zero, default));

    public Message ReceiveById(string id, MessageQueueTransaction transaction) =>
        Found(Take(Selection.ById(id), TimeSpan.Zero, new Enlisting(transaction)));

    public Message ReceiveById(string id, MessageQueueTransactionType transactionType) =>
        Found(Take(Selection.ById(id), TimeSpan.Zero, new Enlisting(transactionType)));

    public Message PeekById(string id, TimeSpan timeout) => InTime(Look(Selection.ById(id), timeout));

    public Message ReceiveById(string id, TimeSpan timeout) => InTime(Take(Selection.ById(id), timeout, default));

    public Message ReceiveById(string id, TimeSpan timeout, MessageQueueTransaction transaction) =>
        InTime(Take(Selection.ById(id), timeout, new Enlisting(transaction)));

    public Message ReceiveById(string id, TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        InTime(Take(Selection.ById(id), timeout, new Enlisting(transactionType)));

    public Message PeekByCorrelationId(string correlationId) => Found(Look(Selection.ByCorrelationId(correlationId), TimeSpan.Zero));

    public Message ReceiveByCorrelationId(string correlationId) =>
        Found(Take(Selection.ByCorrelationId(correlationId), TimeSpan.Zero, default));

    public Message ReceiveByCorrelationId(string correlationId, MessageQueueTransaction transaction) =>
        Found(Take(Selection.ByCorrelationId(correlationId), TimeSpan.Zero, new Enlisting(transaction)));

    public Message ReceiveByCorrelationId(string correlationId, MessageQueueTransactionType transactionType) =>
        Found(Take(Selection.ByCorrelationId(correlationId), TimeSpan.Zero, new Enlisting(transactionType)));

    public Message PeekByCorrelationId(string correlationId, TimeSpan timeout) =>
        InTime(Look(Selection.ByCorrelationId(correlationId), timeout));

    public Message ReceiveByCorrelationId(string correlationId, TimeSpan timeout) =>
        InTime(Take(Selection.ByCorrelationId(correlationId), timeout, default));

    public Message ReceiveByCorrelationId(string correlationId, TimeSpan timeout, MessageQueueTransaction transaction) =>
        InTime(Take(Selection.ByCorrelationId(correlationId), timeout, new Enlisting(transaction)));

    public Message ReceiveByCorrelationId(string correlationId, TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        InTime(Take(Selection.ByCorrelationId(correlationId), timeout, new Enlisting(transactionType)));

    public Message PeekByLookupId(long lookupId) => PeekByLookupId(MessageLookupAction.Current, lookupId);

    public Message PeekByLookupId(MessageLookupAction action, long lookupId) =>
        Found(Look(Selection.Of(action, lookupId), TimeSpan.Zero));

    public Message ReceiveByLookupId(long lookupId) => Found(Take(Selection.At(lookupId), TimeSpan.Zero, default));

    public Message ReceiveByLookupId(MessageLookupAction action, long lookupId, MessageQueueTransaction transaction) =>
        Found(Take(Selection.Of(action, lookupId), TimeSpan.Zero, new Enlisting(transaction)));

    public Message ReceiveByLookupId(MessageLookupAction action, long lookupId, MessageQueueTransactionType transactionType) =>
        Found(Take(Selection.Of(action, lookupId), TimeSpan.Zero, new Enlisting(transactionType)));

    private Message Found(Message? message) => message ?? throw new InvalidOperationException($"{path} has no such message.");
}
