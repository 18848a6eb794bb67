namespace System.Messaging;

public partial class MessageQueue
{
    public void Send(object obj) => Send(obj, null, default(Enlisting));

    public void Send(object obj, MessageQueueTransaction transaction) => Send(obj, null, new Enlisting(transaction));

    public void Send(object obj, MessageQueueTransactionType transactionType) => Send(obj, null, new Enlisting(transactionType));

    public void Send(object obj, string label) => Send(obj, Arguments.NotNull(label, nameof(label)), default(Enlisting));

    public void Send(object obj, string label, MessageQueueTransaction transaction) =>
        Send(obj, Arguments.NotNull(label, nameof(label)), new Enlisting(transaction));

    public void Send(object obj, string label, MessageQueueTransactionType transactionType) =>
        Send(obj, Arguments.NotNull(label, nameof(label)), new Enlisting(transactionType));

    private void Send(object obj, string? label, Enlisting transaction)
    {
        RequireSending();
        Message message = obj as Message ?? new Message(obj, Formatter, DefaultPropertiesToSend.Values.Copy());
        if (label != null)
        {
            message.Label = label;
        }
        var outgoing = new Outgoing(message);
        message.RawId = transaction.Run(work =>
        {
            if (work == null)
            {
                return transaction.IsSingle ? outgoing.SendAsTransaction(Manager, Address) : outgoing.SendAlone(Manager, Address);
            }
            if (!destinationChecked)
            {
                // Programs expect a missing queue to fail the Send, though the message leaves only with the commit.
                CheckDestination();
                destinationChecked = true;
            }
            return work.Send(Manager, Address, outgoing);
        });
    }

    private Response CheckDestination()
    {
        RequireSending();
        return Manager.Api.Call(new Request("GET", "/api/destination").With("queue", Address));
    }

    private void RequireSending() => Require(AccessMode is QueueAccessMode.Send or QueueAccessMode.SendAndReceive, "send");
}
