namespace Lanner.Messaging.Http;

/// <summary>Calls one queue manager's HTTP API, over connections that are kept open. Thread-safe.</summary>
internal sealed class Api(Endpoint endpoint)
{
    private const int MostIdle = 64;

    private readonly Stack<Connection> idle = new();

    /// <summary>One that has never answered is more likely misconfigured than restarting, so nobody waits for it.</summary>
    private volatile bool hasAnswered;

    /// <summary>Tries until the reconnect timeout, as far as that is safe.</summary>
    public Response Call(Request request)
    {
        for (Patience patience = default; ;)
        {
            try
            {
                return Once(request);
            }
            catch (MessageQueueException failure)
            {
                failure.OutcomeUnknown = request.MayHaveRun |= failure.OutcomeUnknown && request.Method != "GET";
                if ((request.MayHaveRun && !request.Repeatable) || !patience.Outlasts(failure, request.Cancellation))
                {
                    throw;
                }
            }
        }
    }

    public Response Once(Request request)
    {
        (Response response, Connection connection) = Exchange(request, readsBody: true);
        Keep(connection, response, request);
        return response.Status < 300 ? response : throw Problems.Of(response);
    }

    /// <summary>For an answer that does not end. The caller gets the connection, with the body unread.</summary>
    public (Response Head, Connection Connection) Open(Request request)
    {
        (Response response, Connection connection) = Exchange(request, readsBody: false);
        if (response.Status < 300)
        {
            return (response, connection);
        }
        Keep(connection, response, request);
        throw Problems.Of(response);
    }

    private (Response, Connection) Exchange(Request request, bool readsBody)
    {
        Connection? connection = null;
        try
        {
            connection = TakeIdle() ?? endpoint.Dial();
            using (request.Cancellation.Register(connection.Interrupt))
            {
                connection.Write(request);
                Response response = connection.ReadHead();
                hasAnswered = true;
                return (readsBody || response.Status >= 300 ? connection.ReadBody(response) : response, connection);
            }
        }
        catch (Exception e)
        {
            connection?.Dispose();
            if (!Connection.IsBreak(e))
            {
                throw;
            }
            MessageQueueException failure = request.Cancellation.IsCancellationRequested
                ? Problems.Canceled()
                : new(MessageQueueErrorCode.ServiceNotAvailable, $"cannot reach the queue manager {endpoint} ({e.Message}); see that 'lanner serve' runs", e)
                {
                    IsTransient = hasAnswered || connection != null,
                };
            failure.OutcomeUnknown = connection != null;
            throw failure;
        }
    }

    private Connection? TakeIdle()
    {
        while (true)
        {
            Connection connection;
            lock (idle)
            {
                if (idle.Count == 0)
                {
                    return null;
                }
                connection = idle.Pop();
            }
            if (!connection.IsStale)
            {
                return connection;
            }
            connection.Dispose();
        }
    }

    private void Keep(Connection connection, Response response, Request request)
    {
        if (!request.Cancellation.IsCancellationRequested && !"close".Equals(response.Raw("Connection"), StringComparison.OrdinalIgnoreCase))
        {
            lock (idle)
            {
                if (idle.Count < MostIdle)
                {
                    idle.Push(connection);
                    return;
                }
            }
        }
        connection.Dispose();
    }

    public void CloseIdle()
    {
        while (TakeIdle() is { } connection)
        {
            connection.Dispose();
        }
    }
}
