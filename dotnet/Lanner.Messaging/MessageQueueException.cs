using System.Runtime.InteropServices;
using System.Runtime.Serialization;

namespace System.Messaging;

/// <summary>A refusal by the queue manager, a failure to reach it, or a timeout.</summary>
[Serializable]
public class MessageQueueException : ExternalException
{
    internal MessageQueueException(MessageQueueErrorCode code, string message, Exception? cause = null) : base(message, cause) => HResult = (int)code;

    protected MessageQueueException(SerializationInfo info, StreamingContext context) : base(info, context)
    {
        OutcomeUnknown = info.GetBoolean(nameof(OutcomeUnknown));
        LannerCode = info.GetString(nameof(LannerCode));
    }

    public MessageQueueErrorCode MessageQueueErrorCode => (MessageQueueErrorCode)HResult;

    /// <summary>Lanner's own: whether the call may have taken effect. Otherwise it did nothing, and is safe to repeat.</summary>
    public bool OutcomeUnknown { get; internal set; }

    /// <summary>Lanner's own: the queue manager's name for the error, such as QUEUE_QUOTA_EXCEEDED; or empty.</summary>
    public string LannerCode { get; internal set; } = "";

    public override string Message => OutcomeUnknown ? base.Message + "; the call may have taken effect" : base.Message;

    /// <summary>Whether the queue manager is only away.</summary>
    internal bool IsTransient { get; set; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(OutcomeUnknown), OutcomeUnknown);
        info.AddValue(nameof(LannerCode), LannerCode);
    }
}
