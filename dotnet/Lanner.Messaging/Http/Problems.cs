namespace Lanner.Messaging.Http;

/// <summary>Turns the API's errors into MSMQ's.</summary>
internal static class Problems
{
    public const string TransactionAborted = "TRANSACTION_ABORTED";
    public const string NotFound = "NOT_FOUND";

    public static MessageQueueException Of(Response response)
    {
        if (response.Raw("Content-Type") != "application/problem+json")
        {
            // A proxy's answer, which says nothing of what became of the request.
            return new MessageQueueException(MessageQueueErrorCode.ServiceNotAvailable, $"the answer is HTTP {response.Status}, and not the queue manager's")
            {
                OutcomeUnknown = true,
                IsTransient = response.Status >= 500,
            };
        }
        Json problem = response.ToJson();
        string name = problem.Text("code");
        return new MessageQueueException(CodeOf(name, problem.Number("number") ?? 0), problem.Text("detail"))
        {
            LannerCode = name,
            // A 410 is in doubt only about earlier requests, and whether there were any is known here.
            OutcomeUnknown = problem["outcome"] != "NOT_DONE" && response.Status != 410,
            IsTransient = response.Status == 503 && name == "SERVICE_NOT_AVAILABLE",
        };
    }

    public static MessageQueueException Garbled(string why) =>
        new(MessageQueueErrorCode.Generic, "the queue manager's answer is garbled: " + why) { OutcomeUnknown = true };

    public static MessageQueueException Canceled() =>
        new(MessageQueueErrorCode.OperationCanceled, "the queue was closed during the read");

    private static MessageQueueErrorCode CodeOf(string name, long number) => name switch
    {
        "MESSAGE_TOO_LARGE" or "QUEUE_QUOTA_EXCEEDED" or "MACHINE_QUOTA_EXCEEDED" or "DISK_FULL" => MessageQueueErrorCode.InsufficientResources,
        "TOO_MANY_ATTEMPTS" => MessageQueueErrorCode.AccessDenied,
        TransactionAborted => MessageQueueErrorCode.TransactionSequence,
        _ => number >> 16 == 0xC00E ? (MessageQueueErrorCode)unchecked((int)number) : MessageQueueErrorCode.Generic,
    };
}
