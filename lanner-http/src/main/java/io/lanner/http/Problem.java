package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import tools.jackson.core.JsonGenerator;

/** A refusal, with the status that tells it. */
final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    private final ErrorCode code;
    private final MessageQueueException.Outcome outcome;

    Problem(int status, ErrorCode code, String detail) {
        this(status, code, MessageQueueException.Outcome.NOT_DONE, detail);
    }

    Problem(int status, ErrorCode code, MessageQueueException.Outcome outcome, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.outcome = outcome;
    }

    static Problem invalid(String detail) {
        return new Problem(400, ErrorCode.INVALID_PARAMETER, detail);
    }

    static Problem busy(int limit, String ofWhat) {
        return new Problem(
                503,
                ErrorCode.INSUFFICIENT_RESOURCES,
                "the limit of " + limit + " " + ofWhat + " is reached; try again");
    }

    static Problem stopped() {
        return new Problem(503, ErrorCode.SERVICE_NOT_AVAILABLE, "the queue manager has stopped");
    }

    static Problem of(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        } else if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof MessageQueueException e) {
            return new Problem(statusOf(e.code()), e.code(), e.outcome(), e.getMessage());
        } else if (failure instanceof RejectedExecutionException) {
            return stopped();
        }
        System.getLogger(Problem.class.getName()).log(System.Logger.Level.ERROR, "An HTTP request failed", failure);
        return new Problem(
                500,
                ErrorCode.SERVICE_NOT_AVAILABLE,
                MessageQueueException.Outcome.UNKNOWN,
                "the request failed unexpectedly; see the server's log, and report this");
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case INVALID_PARAMETER,
                    ILLEGAL_QUEUE_PATH_NAME,
                    ILLEGAL_PROPERTY_VALUE,
                    ILLEGAL_CURSOR_ACTION,
                    ILLEGAL_FORMAT_NAME,
                    UNSUPPORTED_FORMAT_NAME_OPERATION,
                    INSUFFICIENT_PROPERTIES,
                    TRANSACTION_USAGE,
                    LABEL_TOO_LONG,
                    MESSAGE_NOT_AUTHENTICATED,
                    ENCRYPTION_USAGE,
                    FORMATTER_FAILED -> 400;
            case TOO_MANY_ATTEMPTS -> 429;
            case ACCESS_DENIED -> 403;
            case QUEUE_NOT_FOUND, QUEUE_DELETED, MACHINE_NOT_FOUND, MESSAGE_NOT_FOUND, NOT_FOUND -> 404;
            case QUEUE_EXISTS,
                    NAME_TAKEN,
                    SHARING_VIOLATION,
                    MESSAGE_ALREADY_RECEIVED,
                    MESSAGE_LOCKED_UNDER_TRANSACTION,
                    TRANSACTION_ABORTED,
                    POSITION_MISMATCH,
                    MANAGED_ELSEWHERE,
                    QUEUE_IN_DOUBT -> 409;
            case MESSAGE_TOO_LARGE -> 413;
            case REMOTE_MACHINE_NOT_AVAILABLE, PROTOCOL_ERROR -> 502;
            case DIRECTORY_UNDECIDED -> 504;
            case SERVICE_NOT_AVAILABLE,
                    DIRECTORY_NOT_AVAILABLE,
                    INSUFFICIENT_RESOURCES,
                    INVALID_HANDLE,
                    OPERATION_CANCELED -> 503;
            case QUEUE_QUOTA_EXCEEDED, MACHINE_QUOTA_EXCEEDED, DISK_FULL -> 507;
            default -> 500;
        };
    }

    /** As in RFC 9457. */
    void write(JsonGenerator json) {
        json.writeStringProperty("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .writeNumberProperty("status", status)
                .writeStringProperty("detail", getMessage())
                .writeStringProperty("code", code.name())
                .writeNumberProperty("number", Integer.toUnsignedLong(code.number()))
                .writeStringProperty("outcome", outcome.name());
    }
}
