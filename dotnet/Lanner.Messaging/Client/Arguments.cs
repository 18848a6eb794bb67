using System.ComponentModel;

namespace Lanner.Messaging.Client;

/// <summary>Checks arguments, with the exceptions that System.Messaging has for them.</summary>
internal static class Arguments
{
    public static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    public static T Defined<T>(T value, string name) where T : struct, Enum =>
        Enum.IsDefined(typeof(T), value) ? value : throw new InvalidEnumArgumentException(name, Convert.ToInt32(value), typeof(T));

    public static NotSupportedException Unsupported(string member, string why) => new($"Lanner does not support {member}: {why}.");

    public static NotSupportedException NoHandle(string member) => Unsupported(member, "there is no native MSMQ library to pass a handle to");
}
