using System.Collections;

namespace System.Messaging;

/// <summary>Entries to merge into a queue's list.</summary>
public class AccessControlList : CollectionBase
{
    public int Add(AccessControlEntry entry) => List.Add(entry);

    public void Insert(int index, AccessControlEntry entry) => List.Insert(index, entry);

    public int IndexOf(AccessControlEntry entry) => List.IndexOf(entry);

    public bool Contains(AccessControlEntry entry) => List.Contains(entry);

    public void Remove(AccessControlEntry entry) => List.Remove(entry);

    public void CopyTo(AccessControlEntry[] array, int index) => List.CopyTo(array, index);
}
