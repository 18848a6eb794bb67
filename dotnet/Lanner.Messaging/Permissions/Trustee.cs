namespace System.Messaging;

/// <summary>A user, group or machine that the queue manager knows. Windows' accounts mean nothing to it.</summary>
public class Trustee
{
    private TrusteeType type;

    public Trustee()
    {
    }

    public Trustee(string name) : this(name, null)
    {
    }

    public Trustee(string name, string? systemName) : this(name, systemName, TrusteeType.Unknown)
    {
    }

    public Trustee(string name, string? systemName, TrusteeType trusteeType)
    {
        Name = Arguments.NotNull(name, nameof(name));
        SystemName = systemName;
        TrusteeType = trusteeType;
    }

    public string? Name { get; set; }

    /// <summary>Where MSMQ looks the name up. It has no effect: the queue's own machine does.</summary>
    public string? SystemName { get; set; }

    public TrusteeType TrusteeType { get => type; set => type = Arguments.Defined(value, nameof(value)); }

    internal string LannerName => (Name ?? throw new InvalidOperationException("The trustee has no Name.")).ToUpperInvariant() switch
    {
        "EVERYONE" or "AUTHENTICATED USERS" or @"NT AUTHORITY\AUTHENTICATED USERS" => "group:everyone",
        "ADMINISTRATORS" or @"BUILTIN\ADMINISTRATORS" => "group:administrators",
        _ when Name.Contains(':') => Name,
        _ when type is TrusteeType.Group or TrusteeType.Alias => "group:" + Name,
        _ when type is TrusteeType.Computer => "machine:" + Name.TrimEnd('$'),
        _ => Name,
    };
}
