namespace Lanner.Messaging.Tests;

/// <summary>What the tests do with queues all the time.</summary>
internal static class Queues
{
    /// <summary>For what is due to happen.</summary>
    public static readonly TimeSpan Soon = TimeSpan.FromSeconds(20);

    public static MessageQueue NewQueue(params string[] bodies) => Filled(false, bodies);

    public static MessageQueue NewTransactionalQueue(params string[] bodies) => Filled(true, bodies);

    public static MessageQueue Open(string path) => new(path) { Formatter = new XmlMessageFormatter([typeof(string)]) };

    /// <summary>The bodies of its unlocked messages, with spaces between.</summary>
    public static string Contents(MessageQueue queue) => string.Join(" ", Open(queue.Path).GetAllMessages().Select(message => message.Body));

    public static MessageQueueTransaction Begun()
    {
        var transaction = new MessageQueueTransaction();
        transaction.Begin();
        return transaction;
    }

    private static MessageQueue Filled(bool transactional, string[] bodies)
    {
        MessageQueue queue = Open(MessageQueue.Create($@".\private$\{Guid.NewGuid():N}", transactional).Path);
        Array.ForEach(bodies, body => queue.Send(body, body));
        return queue;
    }
}
