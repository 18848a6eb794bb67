package io.lanner.amqp;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transactions.TransactionErrors;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;

/** Lanner's errors as AMQP's. */
final class Conditions {
    private static final Symbol CODE = Symbol.valueOf("lanner-code");

    private Conditions() {}

    static ErrorCondition of(MessageQueueException cause) {
        return of(symbolOf(cause.code()), cause);
    }

    static ErrorCondition of(Symbol condition, MessageQueueException cause) {
        return new ErrorCondition(
                condition, cause.getMessage(), Map.of(CODE, cause.code().name()));
    }

    private static Symbol symbolOf(ErrorCode code) {
        return switch (code) {
            case QUEUE_NOT_FOUND, MACHINE_NOT_FOUND, ILLEGAL_QUEUE_PATH_NAME, ILLEGAL_FORMAT_NAME ->
                AmqpError.NOT_FOUND;
            case QUEUE_DELETED -> AmqpError.RESOURCE_DELETED;
            case ACCESS_DENIED -> AmqpError.UNAUTHORIZED_ACCESS;
            case SHARING_VIOLATION -> AmqpError.RESOURCE_LOCKED;
            case INSUFFICIENT_RESOURCES, QUEUE_QUOTA_EXCEEDED, MACHINE_QUOTA_EXCEEDED, DISK_FULL ->
                AmqpError.RESOURCE_LIMIT_EXCEEDED;
            case MESSAGE_TOO_LARGE -> LinkError.MESSAGE_SIZE_EXCEEDED;
            case PROTOCOL_ERROR -> AmqpError.DECODE_ERROR;
            case INVALID_PARAMETER, ILLEGAL_PROPERTY_VALUE, INSUFFICIENT_PROPERTIES -> AmqpError.INVALID_FIELD;
            case UNSUPPORTED_FORMAT_NAME_OPERATION, MESSAGE_NOT_AUTHENTICATED, ENCRYPTION_USAGE ->
                AmqpError.NOT_ALLOWED;
            case TRANSACTION_ABORTED -> AmqpError.PRECONDITION_FAILED;
            case TRANSACTION_USAGE -> TransactionErrors.UNKNOWN_ID;
            case REMOTE_MACHINE_NOT_AVAILABLE -> LinkError.DETACH_FORCED;
            default -> AmqpError.INTERNAL_ERROR;
        };
    }
}
