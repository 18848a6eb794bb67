namespace Lanner.Messaging.Client;

/// <summary>The transaction that a call names: an object, a type, or by default none.</summary>
internal readonly struct Enlisting
{
    private readonly MessageQueueTransaction? transaction;
    private readonly MessageQueueTransactionType type;

    public Enlisting(MessageQueueTransaction transaction) => this.transaction = Arguments.NotNull(transaction, nameof(transaction));

    public Enlisting(MessageQueueTransactionType transactionType) => type = Arguments.Defined(transactionType, nameof(transactionType));

    public bool IsSingle => type == MessageQueueTransactionType.Single;

    /// <summary>The operation is given null if it stands alone.</summary>
    public T Run<T>(Func<Work?, T> operation) =>
        transaction != null ? transaction.Use(operation) : operation(type == MessageQueueTransactionType.Automatic ? AmbientWork.Current() : null);
}
