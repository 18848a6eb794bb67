using System.Collections;

namespace Lanner.Messaging.Tests;

/// <summary>Assertions. No test framework can be had without NuGet.</summary>
internal static class Check
{
    public static void Equal(object? expected, object? actual)
    {
        if (!StructuralComparisons.StructuralEqualityComparer.Equals(expected, actual))
        {
            throw new Exception($"expected <{expected}>, and got <{actual}>");
        }
    }

    public static void That(bool condition, string claim)
    {
        if (!condition)
        {
            throw new Exception("it is not so that " + claim);
        }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    public static T Throws<T>(Func<object?> function) where T : Exception => Throws<T>(() => { function(); });

    public static MessageQueueException Fails(Code code, Action action)
    {
        var failure = Throws<MessageQueueException>(action);
        That(failure.MessageQueueErrorCode == code, $"{failure.MessageQueueErrorCode} ({failure.Message}) is {code}");
        return failure;
    }
}
