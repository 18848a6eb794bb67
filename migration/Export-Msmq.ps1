#Requires -Version 5.1
<#
.SYNOPSIS
Exports this machine's MSMQ queues for Lanner. It only peeks.

.DESCRIPTION
Writes a file of messages for each queue, and import.sh and import.ps1, which create the queues in Lanner and import
the files. Stop the senders and receivers first, and leave the Message Queuing service running.
It has never been run on Windows: see README.md.

.PARAMETER Destination
A directory that is new or empty.

.PARAMETER Queue
Only these, written as private$\orders, or orders for a public one. There are no wildcards.

.PARAMETER ExcludeQueue
All but these.

.PARAMETER Subqueue
Subqueues to look for in every queue, such as poison and retry. System.Messaging cannot list them.

.PARAMETER Journals
Also each queue's journal, and the machine's.

.PARAMETER DeadLetters
Also the two dead-letter queues.

.PARAMETER PrivateOnly
Does not ask Active Directory for public queues.

.PARAMETER LannerName
The name of the queue manager that takes this machine's place. By default it is this machine's.

.PARAMETER SkipCountCheck
Does not compare with MSMQ's own counts. Locked messages and unnamed subqueues are then left out unnoticed.

.EXAMPLE
.\Export-Msmq.ps1 C:\msmq-export -Subqueue poison,retry -Journals -DeadLetters
#>
[CmdletBinding(PositionalBinding = $false)]
param(
    [Parameter(Mandatory = $true, Position = 0)] [string] $Destination,
    [string[]] $Queue = @(),
    [string[]] $ExcludeQueue = @(),
    [string[]] $Subqueue = @(),
    [switch] $Journals,
    [switch] $DeadLetters,
    [switch] $PrivateOnly,
    [ValidatePattern('^\w[\w.-]*\z')] [string] $LannerName,
    [switch] $SkipCountCheck
)

# Two habits of PowerShell shape this script. It turns a property that throws into $null, so MSMQ's are read as get_X().
# And it enumerates whatever a function returns or a pipe carries, so a MessageQueue goes through neither.
Set-StrictMode -Version 2
$ErrorActionPreference = 'Stop'

$Utf8 = [Text.UTF8Encoding]::new($false)
$NoId = '00000000-0000-0000-0000-000000000000\0'
$NoQuota = 4294967295
$LongestTimeLimit = [TimeSpan]::FromDays(36500)
$LannerPropertyBytes = 64KB
$LoneSurrogate = '[\uD800-\uDBFF](?![\uDC00-\uDFFF])|(?<![\uD800-\uDBFF])[\uDC00-\uDFFF]'
$IllegalInName = '[\\/;+,"\p{Cc}\p{Zl}\p{Zp}\u037E\uFFFD]|^\p{Zs}|\p{Zs}\z|' + $LoneSurrogate
$NotPlainJson = [regex] '[^ !#-\[\]-~]'

$QueueNotActive = 0xC00E0004
$IOTimeout = 0xC00E001B
$UnsupportedOperation = 0xC00E006A

$AcknowledgeBits = @{ 1 = 'POSITIVE_ARRIVAL'; 2 = 'POSITIVE_RECEIVE'; 4 = 'NEGATIVE_ARRIVAL'; 8 = 'NEGATIVE_RECEIVE' }
$LannerClasses = @{
    0x0001 = 'REPORT'; 0x0002 = 'REACH_QUEUE'; 0x4000 = 'RECEIVE'
    0x8000 = 'BAD_DESTINATION_QUEUE'; 0x8001 = 'PURGED'; 0x8002 = 'REACH_QUEUE_TIMEOUT'
    0x8003 = 'QUEUE_EXCEED_MAXIMUM_SIZE'; 0x8004 = 'ACCESS_DENIED'; 0x8006 = 'BAD_SIGNATURE'
    0x8007 = 'BAD_ENCRYPTION'; 0x800A = 'NOT_TRANSACTIONAL_MESSAGE'
    0xC000 = 'QUEUE_DELETED'; 0xC001 = 'QUEUE_PURGED'; 0xC002 = 'RECEIVE_TIMEOUT'; 0xC004 = 'RECEIVE_REJECTED'
}
$ExportedProperties = 'AcknowledgeType', 'Acknowledgment', 'AdministrationQueue', 'AppSpecific', 'ArrivedTime',
    'Authenticated', 'Body', 'CorrelationId', 'DestinationQueue', 'Extension', 'Id', 'IsFirstInTransaction',
    'IsLastInTransaction', 'Label', 'LookupId', 'Priority', 'Recoverable', 'ResponseQueue', 'SenderId', 'SentTime',
    'SourceMachine', 'TimeToBeReceived', 'TimeToReachQueue', 'TransactionId', 'UseDeadLetterQueue', 'UseEncryption',
    'UseJournalQueue', 'UseTracing'

# MSMQ never empties a journal, and Lanner by default does.
$KeepWholeJournal = '--journal-age=36500d', '--journal-quota=none'

$Steps = [Collections.Generic.List[string[]]]::new()
$Notes = [ordered] @{}
$Failures = [Collections.Generic.List[string]]::new()
$LannerQueueNames = [Collections.Generic.Dictionary[string, string]]::new([StringComparer]::OrdinalIgnoreCase)
$AddressCache = [Collections.Generic.Dictionary[string, object]]::new()
$SourceCache = [Collections.Generic.Dictionary[string, string]]::new()
$CacheEntries = 10000

#region Text and files

function ConvertTo-Printable([string] $Text) {
    $Text -replace '\p{Cc}', '?'
}

# A topic is noted once, however many messages it concerns.
function Add-Note([string] $Text, [string] $Topic = $Text) {
    if (-not $Notes.Contains($Topic)) {
        $Notes[$Topic] = ConvertTo-Printable $Text
        Write-Warning $Notes[$Topic]
    }
}

function ConvertTo-JsonString([string] $Text) {
    '"' + $NotPlainJson.Replace($Text, { '\u{0:x4}' -f [int] $args[0].Value[0] }) + '"'
}

function ConvertTo-JsonTime([datetime] $Time) {
    $Time.ToUniversalTime().ToString('\"yyyy-MM-ddTHH:mm:ss.fffZ\"')
}

function Write-WholeFile([string] $FileName, [scriptblock] $WriteContent) {
    $finished = [IO.Path]::Combine($Directory, $FileName)
    $partial = "$finished.partial"
    $stream = [IO.FileStream]::new($partial, [IO.FileMode]::CreateNew)
    try {
        try {
            $writer = [IO.StreamWriter]::new($stream, $Utf8, 64KB)
            $writer.NewLine = "`n"
            & $WriteContent $writer
            $writer.Flush()
            $stream.Flush($true)
        } finally {
            $stream.Dispose()
        }
        [IO.File]::Move($partial, $finished)
    } finally {
        [IO.File]::Delete($partial)
    }
}

# The number keeps names distinct, and apart from Windows's devices such as NUL.
function Get-FileName([int] $Number, [string] $Name, [string] $Suffix) {
    $stem = ($Name.ToLowerInvariant() -creplace '[^a-z0-9]+', '-') -creplace '^(.{40}).+', '$1'
    ('{0:d4}-{1}' -f $Number, $stem.Trim('-')).TrimEnd('-') + "$Suffix.jsonl"
}

# No name has a comma, and powershell -File passes a list as one word.
function Split-Names([string[]] $Words) {
    $Words | ForEach-Object { $_.Split(',') } | Where-Object { $_ }
}

#endregion
#region Names and addresses

function ConvertTo-LegalName([string] $QueueName) {
    $null = $QueueName -match '(?s)^(private\$\\)?(.*)'
    $folder = if ($Matches[1]) { 'private$/' } else { '' }
    $name = ($Matches[2] -replace '(?s)^(.{124}).+', '$1') -replace $IllegalInName, '_'
    $folder + ($name -replace '^(private|system|journal|deadletter|xactdeadletter)\$\z', '$1_')
}

# Names that need no change choose first, so that a renamed queue never takes another's place.
function Register-LannerNames([string[]] $QueueNames) {
    $taken = [Collections.Generic.HashSet[string]]::new([StringComparer]::OrdinalIgnoreCase)
    foreach ($pass in 'unchanged', 'renamed') {
        foreach ($queueName in $QueueNames) {
            $legal = ConvertTo-LegalName $queueName
            $unchanged = $legal.EndsWith(($queueName -replace '^private\$\\'), [StringComparison]::Ordinal)
            if ($LannerQueueNames.ContainsKey($queueName) -or ($pass -eq 'unchanged' -and -not $unchanged)) { continue }
            $candidate = $legal
            # Lanner ignores case and how an accent is composed.
            for ($copy = 2; -not $taken.Add($candidate.Normalize().ToLowerInvariant()); $copy++) {
                $candidate = ($legal -replace '^(.{116}).+', '$1' -replace $LoneSurrogate, '_') + "-$copy"
            }
            $LannerQueueNames[$queueName] = $candidate
        }
    }
}

function ConvertTo-LannerMachine([string] $Name) {
    if ($OwnNames -contains $Name) { $OwnLannerName } else { $Name.ToLowerInvariant() }
}

function ConvertTo-LannerAddress([string] $FormatName) {
    if ($FormatName.Contains(',')) {
        $members = foreach ($member in $FormatName.Split(',')) {
            (ConvertTo-LannerAddress $member) -replace '^(?!FormatName:)', 'DIRECT=OS:' -replace '^FormatName:'
        }
        return 'FormatName:' + ($members -join ',')
    }
    if ($FormatName -match '^DIRECT=(HTTPS?://[^/\\]+)[/\\]msmq[/\\](private\$[/\\])?(.+)') {
        $server, $private, $name = $Matches[1], $Matches[2], $Matches[3]
        $name = [Uri]::EscapeDataString((ConvertTo-LegalName ([Uri]::UnescapeDataString($name))))
        return "FormatName:DIRECT=$server/msmq/$(if ($private) { 'private$/' })$name"
    }
    if ($FormatName -notmatch '(?s)^DIRECT=(?:OS|TCP):([^\\]+)\\([^;]+)(;.+)?') { return "FormatName:$FormatName" }

    $machine, $queueName, $suffix = $Matches[1], $Matches[2], $Matches[3]
    $machine = ConvertTo-LannerMachine $machine
    $path = if ($queueName -eq 'SYSTEM$') {
        $queueName
    } elseif ($machine -in $OwnLannerName, '.', 'localhost' -and $LannerQueueNames.ContainsKey($queueName)) {
        $LannerQueueNames[$queueName]
    } else {
        ConvertTo-LegalName $queueName
    }
    "$machine/$path$suffix"
}

# Lanner's queues get GUIDs of their own, so MSMQ's are turned into paths while MSMQ can still tell them.
function Resolve-Address($MessageQueue) {
    $formatName = $MessageQueue.get_FormatName()
    if (-not $AddressCache.ContainsKey($formatName)) {
        $direct = $formatName
        if ($formatName -match '^(PUBLIC|PRIVATE)=[^,;]+\z') {
            try {
                $direct = 'DIRECT=OS:' + $MessageQueue.get_MachineName() + '\' + $MessageQueue.get_QueueName()
            } catch {
                Write-Verbose "$formatName has no path: $_"
            }
        }
        if ($direct -match '(^|,)(PUBLIC|PRIVATE|MACHINE|CONNECTOR|DL)=') {
            Add-Note -Topic 'GUID address' ("Some messages name a queue by a GUID that has no path here, such as" +
                " $formatName. Those addresses are kept, and lead nowhere in Lanner.")
        }
        if ($AddressCache.Count -ge $CacheEntries) { $AddressCache.Clear() }
        $AddressCache[$formatName] = ConvertTo-JsonString (ConvertTo-LannerAddress $direct)
    }
    $AddressCache[$formatName]
}

# The name comes from Active Directory. Without it there is only the GUID, which is also the first part of the id.
function Resolve-SourceMachine($Message, [string] $MachineId) {
    if (-not $SourceCache.ContainsKey($MachineId)) {
        $name = ''
        try { $name = $Message.get_SourceMachine() } catch { Write-Verbose "$MachineId has no name: $_" }
        if ($name -match '^\w[\w-]*(\.[\w-]+)*\z') {
            $name = ConvertTo-LannerMachine $name
        } elseif ($MachineId -eq $OwnMachineId) {
            $name = $OwnLannerName
        } else {
            $name = $MachineId
            Add-Note -Topic 'GUID source' "MSMQ cannot name some source machines, such as $name. Their GUIDs stand in."
        }
        if ($SourceCache.Count -ge $CacheEntries) { $SourceCache.Clear() }
        $SourceCache[$MachineId] = ConvertTo-JsonString $name
    }
    $SourceCache[$MachineId]
}

function Get-OwnMachineId {
    try {
        [System.Messaging.MessageQueue]::GetMachineId($Computer).ToString()
    } catch {
        $cache = Get-ItemProperty 'HKLM:\SOFTWARE\Microsoft\MSMQ\Parameters\MachineCache' -ErrorAction Ignore
        if ($cache -and $cache.PSObject.Properties['QMId']) { [guid]::new([byte[]] $cache.QMId).ToString() }
    }
}

#endregion
#region Messages

function ConvertTo-SenderText([byte[]] $SenderId) {
    if ($SenderId.Length -lt 8 -or $SenderId[0] -ne 1 -or $SenderId.Length -ne 8 + 4 * $SenderId[1]) {
        return [BitConverter]::ToString($SenderId).Replace('-', '')
    }
    $authority = 0L
    foreach ($part in $SenderId[2..7]) { $authority = $authority * 256 + $part }
    $sid = "S-1-$authority"
    for ($at = 8; $at -lt $SenderId.Length; $at += 4) { $sid += '-' + [BitConverter]::ToUInt32($SenderId, $at) }
    $sid
}

# MSMQ tells what is left of a limit, and Lanner keeps what the sender set.
function Get-TimeFields($Message, [bool] $TimersRun) {
    $now = [datetime]::UtcNow
    $sent = $Message.get_SentTime().ToUniversalTime()
    $ageMs = 1000 * [long] [Math]::Max(0.0, [Math]::Floor(($now - $sent).TotalSeconds))
    '"sentTime":' + (ConvertTo-JsonTime $sent)
    '"arrivedTime":' + (ConvertTo-JsonTime $Message.get_ArrivedTime())

    $limits = @{ timeToReachQueueMs = $Message.get_TimeToReachQueue(); timeToBeReceivedMs = $Message.get_TimeToBeReceived() }
    foreach ($field in 'timeToReachQueueMs', 'timeToBeReceivedMs') {
        $left = $limits[$field]
        $limitMs = $ageMs + [long] $left.TotalMilliseconds
        if ($limitMs -gt $LongestTimeLimit.TotalMilliseconds) { continue }
        if ($left.Ticks -gt 0) { "`"$field`":$limitMs" }
        if ($TimersRun -and $field -eq 'timeToBeReceivedMs') { '"expiresTime":' + (ConvertTo-JsonTime ($now + $left)) }
    }
}

function Get-OutcomeFields([int] $Class, [bool] $IsDeadLetter) {
    $name = $LannerClasses[$Class]
    if (-not $name -or ($IsDeadLetter -and $Class -lt 0x8000)) { $name = 'OUTCOME_UNKNOWN' }
    if ($IsDeadLetter) {
        '"failure":"{0}","reason":"MSMQ gave it the class 0x{1:X4}"' -f $name, $Class
    } else {
        '"acknowledgment":"{0}"' -f $name
    }
}

function Get-RequestFields($Message) {
    $response = $Message.get_ResponseQueue()
    if ($null -ne $response) { '"responseQueue":' + (Resolve-Address $response) }
    $administration = $Message.get_AdministrationQueue()
    if ($null -ne $administration) {
        '"administrationQueue":' + (Resolve-Address $administration)
        $asked = [int] $Message.get_AcknowledgeType()
        $kinds = foreach ($bit in 1, 2, 4, 8) { if ($asked -band $bit) { '"' + $AcknowledgeBits[$bit] + '"' } }
        if ($kinds) { '"acknowledge":[' + ($kinds -join ',') + ']' }
    }
    if ($Message.get_UseJournalQueue()) { '"journal":true' }
    if ($Message.get_UseTracing()) { '"trace":true' }
    # Never false, or one that expires between the export and the import would vanish.
    if ($Message.get_UseDeadLetterQueue()) { '"deadLetter":true' }
}

# All but the body, as the members of a JSON object.
function Get-MessageFields($Message, $Source, [string] $SubqueueName) {
    $id = $Message.get_Id()
    '"id":"' + $id.Replace('\', '\\') + '"'
    if ($SubqueueName) { '"subqueue":' + (ConvertTo-JsonString $SubqueueName) }
    '"sourceMachine":' + (Resolve-SourceMachine $Message $id.Substring(0, 36))
    '"priority":' + [int] $Message.get_Priority()
    '"appSpecific":' + $Message.get_AppSpecific()
    '"bodyType":' + $Message.get_BodyType()
    Get-TimeFields $Message ($Source.Kind -eq 'queue')
    Get-RequestFields $Message

    $label = [string] $Message.get_Label()
    if ($label -cmatch $LoneSurrogate) {
        Add-Note -Topic "label $($Source.File)" "$($Source.Name): half characters in labels become U+FFFD, first in $id."
        $label = $label -creplace $LoneSurrogate, [string] [char] 0xFFFD
    }
    if ($label.Length) { '"label":' + (ConvertTo-JsonString $label) }

    # To Lanner the zeros would be an id like any other, shared by all such messages.
    $correlationId = $Message.get_CorrelationId()
    if ($correlationId -and $correlationId -ne $NoId) { '"correlationId":"' + $correlationId.Replace('\', '\\') + '"' }

    $extension = $Message.get_Extension()
    if ($extension.Length) { '"extensionBase64":"' + [Convert]::ToBase64String($extension) + '"' }
    if ($extension.Length -gt $LannerPropertyBytes - 4KB) {
        Add-Note -Topic "extension $($Source.File)" ("$($Source.Name): Lanner takes 64 KiB of properties, so the import" +
            " may stop at a large extension in $($Source.File), first in $id.")
    }

    $transactionId = $Message.get_TransactionId()
    if ($transactionId -and $transactionId -ne $NoId) { '"transaction":' + [int] $transactionId.Substring(37) }
    if ($Message.get_IsFirstInTransaction()) { '"firstInTransaction":true' }
    if ($Message.get_IsLastInTransaction()) { '"lastInTransaction":true' }
    if (-not $Message.get_Recoverable() -and -not $Source.Transactional) { '"express":true' }
    if ($Message.get_Authenticated()) { '"signed":true' }
    if ($Message.get_UseEncryption()) {
        '"encrypted":true'
        if ($Source.IsSystem) {
            Add-Note -Topic "encrypted $($Source.File)" ("$($Source.Name): an encrypted message that never arrived may" +
                " still be ciphertext, which Lanner cannot read. The first is $id.")
        }
    }

    if ($Source.IsSystem) {
        $destinationQueue = $Message.get_DestinationQueue()
        if ($null -ne $destinationQueue) { '"destination":' + (Resolve-Address $destinationQueue) }
    }
    $class = [int] $Message.get_Acknowledgment()
    $isDeadLetter = $Source.Kind -eq 'dead letters'
    if ($class -or $isDeadLetter) { Get-OutcomeFields $class $isDeadLetter }

    $senderId = $Message.get_SenderId()
    $headers = @(
        if ($class -and -not $LannerClasses.ContainsKey($class)) { '"msmq-class":"0x{0:X4}"' -f $class }
        if ($senderId.Length) { '"msmq-sender":"' + (ConvertTo-SenderText $senderId) + '"' }
    )
    if ($headers) { '"headers":{' + ($headers -join ',') + '}' }
}

function Write-Message($Writer, $Message, $Source, [string] $SubqueueName) {
    try {
        $fields = Get-MessageFields $Message $Source $SubqueueName
        $body = [IO.MemoryStream]::new()
        $Message.get_BodyStream().CopyTo($body)
    } catch {
        throw "cannot read message $($Message.get_Id()): $($_.Exception.GetBaseException().Message)"
    }
    $Writer.Write('{' + ($fields -join ',') + ',"bodyBase64":"')
    $Writer.Write([Convert]::ToBase64String($body.ToArray()))
    $Writer.WriteLine('"}')
}

#endregion
#region Reading queues

function Get-MsmqErrorCode($ErrorRecord) {
    for ($cause = $ErrorRecord.Exception; $cause; $cause = $cause.InnerException) {
        if ($cause -is [System.Messaging.MessageQueueException]) { return [int] $cause.MessageQueueErrorCode }
        if ($cause -is [Runtime.InteropServices.COMException]) { return $cause.ErrorCode }
    }
}

# Peeks at each message in order. Returns their number, and a digest that tells whether they are the same another time.
function Read-Messages([string] $FormatName, [string[]] $Properties, [long] $AtMost, [scriptblock] $OnMessage) {
    $reader = [System.Messaging.MessageQueue]::new("FormatName:$FormatName", [System.Messaging.QueueAccessMode]::Peek)
    $digest = [Security.Cryptography.SHA256CryptoServiceProvider]::new()
    $cursor = $null
    try {
        $filter = $reader.get_MessageReadPropertyFilter()
        $filter.ClearAll()
        foreach ($property in $Properties) { $filter.$property = $true }
        $cursor = $reader.CreateCursor()
        $action = [System.Messaging.PeekAction]::Current
        for ($count = 0L; $count -le $AtMost; $count++) {
            try {
                $message = $reader.Peek([TimeSpan]::Zero, $cursor, $action)
            } catch {
                # An enumerator would take a cursor that has lost its place for the end, too.
                if ((Get-MsmqErrorCode $_) -eq $IOTimeout) { break }
                throw
            }
            $action = [System.Messaging.PeekAction]::Next
            $null = $digest.TransformBlock([BitConverter]::GetBytes([long] $message.get_LookupId()), 0, 8, $null, 0)
            if ($OnMessage) { & $OnMessage $message }
            $message.Dispose()
        }
        $null = $digest.TransformFinalBlock([byte[]]::new(0), 0, 0)
        @{ Count = $count; Digest = [BitConverter]::ToString($digest.Hash) }
    } finally {
        if ($null -ne $cursor) { $cursor.Dispose() }
        $digest.Dispose()
        $reader.Dispose()
    }
}

# Unlike a peek, this sees locked messages and all subqueues. $null if there is no count to compare with.
function Get-MsmqCount($Source) {
    if ($SkipCountCheck) { return $null }
    $formatName = $Source.FormatName -replace '(?<!\\SYSTEM\$);JOURNAL\z'
    $reader = [System.Messaging.MessageQueue]::new("FormatName:$formatName", [System.Messaging.QueueAccessMode]::Peek)
    try {
        # This opens it, as MSMQ need not count an idle queue.
        $null = $reader.get_CanRead()
        $management = New-Object -ComObject MSMQ.MSMQManagement
        $null = $management.Init($Computer, [Type]::Missing, $formatName)
        $count = if ($Source.Kind -eq 'journal' -and -not $Source.IsSystem) {
            $management.JournalMessageCount
        } else {
            $management.MessageCount
        }
        if ($null -eq $count) { throw 'it gave no number' }
        [long] $count
    } catch {
        if ($Source.IsSystem) {
            Add-Note "$($Source.Name): MSMQ gave no count, so a message that a receiver had locked would be missing."
            return $null
        }
        if ((Get-MsmqErrorCode $_) -eq $QueueNotActive) { return 0L }
        throw "MSMQ gave no count ($($_.Exception.GetBaseException().Message)); run as an administrator, or use -SkipCountCheck"
    } finally {
        $reader.Dispose()
    }
}

function Write-Messages($Writer, $Source) {
    $changed = 'it changed while it was read; stop its senders and receivers'
    $parts = @(
        if ($Source.Kind -eq 'queue') {
            foreach ($name in $SubqueueNames) { @{ Subqueue = $name; FormatName = "$($Source.FormatName);$name" } }
        }
        @{ Subqueue = ''; FormatName = $Source.FormatName }
    )
    $countBefore = Get-MsmqCount $Source
    $atMost = if ($null -eq $countBefore) { [long]::MaxValue } else { $countBefore }
    $written = 0L
    foreach ($part in $parts) {
        $part.Read = Read-Messages $part.FormatName $ExportedProperties $atMost {
            Write-Message $Writer $args[0] $Source $part.Subqueue
        }
        $written += $part.Read.Count
    }
    # A cursor says nothing of what arrived, or was given back, behind it.
    foreach ($part in $parts) {
        if ((Read-Messages $part.FormatName 'LookupId' $part.Read.Count).Digest -ne $part.Read.Digest) { throw $changed }
    }
    if ($null -ne $countBefore) {
        if ($written -gt $countBefore -or (Get-MsmqCount $Source) -ne $countBefore) { throw $changed }
        if ($written -lt $countBefore) {
            throw ("MSMQ counts $countBefore messages and $written can be read; the rest are locked by a transaction," +
                ' or in a subqueue that -Subqueue does not name')
        }
    }
    $written
}

# Returns the size of the file.
function Export-Messages($Source) {
    $count = Write-WholeFile $Source.File { Write-Messages $args[0] $Source }
    Write-Host "$(ConvertTo-Printable $Source.Name): $count in $($Source.File)"
    if ($count) { $Steps.Add(@('import', $Source.LannerPath, $Source.File)) }
    [IO.FileInfo]::new([IO.Path]::Combine($Directory, $Source.File)).Length
}

function Get-LabelOption([string] $QueueName, [string] $Label) {
    # The lanner command refuses these characters, and takes these beginnings for its own options.
    $passable = $Label -creplace "[\0\uFFFD]|$LoneSurrogate", '?' -creplace '^(?=-h|--([a-z][a-z-]*)?(=|\z))', ' '
    if (-not $passable.Equals($Label)) {
        $passable = $passable -replace '(?s)^(.{124}).+', '$1' -creplace $LoneSurrogate, '?'
        Add-Note "${QueueName}: the lanner command cannot take its label as it is, so it becomes '$passable'."
    }
    "--label=$passable"
}

function ConvertTo-Quota([long] $Kilobytes) {
    if ($Kilobytes -ge $NoQuota) { 'none' } else { "${Kilobytes}KiB" }
}

function Export-Queue($MessageQueue, [int] $Number) {
    $name = $MessageQueue.get_QueueName()
    $path = './' + $LannerQueueNames[$name]
    if (-not $name.Equals($LannerQueueNames[$name].Replace('/', '\'), [StringComparison]::OrdinalIgnoreCase)) {
        Add-Note "${name}: Lanner cannot give a queue this name, so it becomes $path."
    }
    $multicast = $MessageQueue.get_MulticastAddress()
    if ($multicast) { Add-Note "${name}: its multicast address $multicast is not carried over." }

    $transactional = $MessageQueue.get_Transactional()
    $Steps.Add(@('queue', 'create', $path, '--if-not-exists'; if ($transactional) { '--transactional' }))
    $messages = @{
        Kind = 'queue'; IsSystem = $false; Transactional = $transactional; Name = $name; LannerPath = $path
        FormatName = "DIRECT=OS:$Computer\$name"; File = Get-FileName $Number ($name -replace '^private\$\\') ''
    }
    $null = Export-Messages $messages

    $journalKilobytes = $MessageQueue.get_MaximumJournalSize()
    if ($Journals) {
        $journal = $messages.Clone()
        $journal.Kind = 'journal'
        $journal.Name += '\journal$'
        $journal.LannerPath += '/journal$'
        $journal.FormatName += ';JOURNAL'
        $journal.File = $messages.File -replace '\.jsonl\z', '.journal.jsonl'
        $Steps.Add(@('queue', 'set', $path) + $KeepWholeJournal)
        $bytes = Export-Messages $journal
        if ($journalKilobytes -lt $NoQuota -and $bytes -gt $journalKilobytes * 1KB) {
            Add-Note "${name}: its journal's quota of $journalKilobytes KiB is not set, as Lanner might drop copies to meet it."
            $journalKilobytes = $NoQuota
        }
    }

    # Last, since a queue may hold messages that its present settings would refuse.
    $Steps.Add(@(
        'queue', 'set', $path
        Get-LabelOption $name $MessageQueue.get_Label()
        '--quota=' + (ConvertTo-Quota $MessageQueue.get_MaximumQueueSize())
        '--category=' + $MessageQueue.get_Category()
        '--base-priority=' + $MessageQueue.get_BasePriority()
        if ($MessageQueue.get_UseJournalQueue()) { '--journal' } else { '--no-journal' }
        $KeepWholeJournal[0]
        '--journal-quota=' + (ConvertTo-Quota $journalKilobytes)
        if ($MessageQueue.get_Authenticate()) { '--authenticate' } else { '--no-authenticate' }
        '--privacy=' + ('none', 'optional', 'body')[[int] $MessageQueue.get_EncryptionRequired()]
    ))
}

function Export-SystemQueue([string] $Name, [string] $Suffix, [string] $Kind) {
    if ($Kind -eq 'journal') { $Steps.Add(@('queue', 'set', "./$Name") + $KeepWholeJournal) }
    $null = Export-Messages @{
        Kind = $Kind; IsSystem = $true; Transactional = $Suffix -eq 'DEADXACT'; Name = $Name; LannerPath = "./$Name"
        FormatName = "DIRECT=OS:$Computer\SYSTEM`$;$Suffix"; File = Get-FileName 0 $Name ''
    }
}

function Get-QueuesByName {
    $queues = [Collections.Generic.SortedDictionary[string, object]]::new([StringComparer]::OrdinalIgnoreCase)
    $found = [Collections.Generic.List[object]]::new()
    $found.AddRange([System.Messaging.MessageQueue]::GetPrivateQueuesByMachine($Computer))
    try {
        if (-not $PrivateOnly) { $found.AddRange([System.Messaging.MessageQueue]::GetPublicQueuesByMachine($Computer)) }
    } catch {
        # Workgroup mode has no public queues. With any other error there may be some.
        if ((Get-MsmqErrorCode $_) -ne $UnsupportedOperation) {
            throw "Cannot list the public queues ($($_.Exception.GetBaseException().Message)); -PrivateOnly leaves them out."
        }
    }
    foreach ($each in $found) { $queues.Add($each.get_QueueName(), $each) }
    , $queues
}

#endregion
#region The import scripts

$ShellPreamble = @'
#!/bin/sh
# Creates the exported queues in Lanner and imports their messages. If it stops, run it again.
# Usage: sh import.sh [the lanner command]
# LANNER_DATA or LANNER_URL chooses the queue manager. Read notes.txt first.
set -eu
here=$(dirname -- "$0")
case $here in /*) ;; *) here=./$here ;; esac
[ $# -gt 0 ] || set -- lanner
'@

$PowerShellPreamble = @'
# Creates the exported queues in Lanner and imports their messages. If it stops, run it again.
# Usage: .\import.ps1 [-Lanner the,lanner,command]
# LANNER_DATA or LANNER_URL chooses the queue manager. Read notes.txt first.
param([string[]] $Lanner = 'lanner')
$ErrorActionPreference = 'Stop'

$program = @(Get-Command $Lanner[0] -CommandType Application)[0].Path
$commandLines = [Collections.Generic.List[string]]::new()

# Windows PowerShell drops quotes on the way to a program, so the command line is put together here.
function ConvertTo-QuotedWord([string] $Word) {
    if ($program -match '\.(cmd|bat)$' -and $Word -match '["%!\p{Cc}]') {
        throw "cmd.exe would misread '$Word'. Use -Lanner java,-jar,PATH\lanner.jar, or import.sh. Nothing was done."
    }
    $codePage = [Text.Encoding]::GetEncoding(0)
    if (-not $Word.Equals($codePage.GetString($codePage.GetBytes($Word)))) {
        throw "Java would misread '$Word' in this code page. Use import.sh, or edit that step. Nothing was done."
    }
    '"' + ($Word -replace '(\\*)("|\z)', '$1$1$2').Replace('"', '\"') + '"'
}

# The words come with \uXXXX for all that is not plain ASCII.
function Add-Step {
    $words = @($args | ForEach-Object { [regex]::Unescape($_) })
    if ($words[0] -eq 'import') { $words[2] = [IO.Path]::Combine($PSScriptRoot, $words[2]) }
    $words = @($Lanner | Select-Object -Skip 1) + $words
    $commandLines.Add(($words | ForEach-Object { ConvertTo-QuotedWord $_ }) -join ' ')
}
'@

$PowerShellEnding = @'
foreach ($commandLine in $commandLines) {
    $start = [Diagnostics.ProcessStartInfo]::new($program, $commandLine)
    $start.UseShellExecute = $false
    $start.WorkingDirectory = (Get-Location -PSProvider FileSystem).ProviderPath
    $process = [Diagnostics.Process]::Start($start)
    $process.WaitForExit()
    if ($process.ExitCode -ne 0) { throw "This step failed; mend that and run the script again: $commandLine" }
}
'@

function Write-Lines([string] $FileName, [string[]] $Lines) {
    Write-WholeFile $FileName { foreach ($line in $Lines) { $args[0].WriteLine($line) } }
}

function Write-ImportScripts {
    # The preambles have this file's line ends, which may have become CRLF on its way to Windows.
    Write-Lines 'import.sh' @(
        $ShellPreamble.Replace("`r", '')
        ''
        foreach ($step in $Steps) {
            $words = @(foreach ($word in $step) { "'" + $word.Replace("'", "'\''") + "'" })
            if ($step[0] -eq 'import') { $words[2] = '"$here"/' + $words[2] }
            '"$@" ' + ($words -join ' ')
        }
    )
    Write-Lines 'import.ps1' @(
        $PowerShellPreamble.Replace("`r", '')
        ''
        foreach ($step in $Steps) {
            $words = foreach ($word in $step) { "'" + (ConvertTo-JsonString $word).Trim('"').Replace("'", '\u0027') + "'" }
            'Add-Step ' + ($words -join ' ')
        }
        ''
        $PowerShellEnding.Replace("`r", '')
    )
}

#endregion

# Goes on after a failure, so that one run names every queue that needs attention.
function Invoke-Reporting([string] $Subject, [scriptblock] $Export) {
    try {
        & $Export
    } catch {
        $Failures.Add((ConvertTo-Printable "${Subject}: $($_.Exception.GetBaseException().Message)"))
    }
}

function Export-Machine {
    $queues = Get-QueuesByName
    $wanted = [Collections.Generic.HashSet[string]]::new([string[]] @(Split-Names $Queue), $queues.Comparer)
    $unwanted = [Collections.Generic.HashSet[string]]::new([string[]] @(Split-Names $ExcludeQueue), $queues.Comparer)
    foreach ($name in @($wanted) + @($unwanted)) {
        if (-not $queues.ContainsKey($name)) { throw "There is no queue $name; a private one is written as private`$\orders." }
    }
    foreach ($name in $SubqueueNames) {
        if ($name.Length -gt 32 -or $name -match $IllegalInName -or $name -in 'journal', 'scheduled$') {
            throw "Lanner cannot give a subqueue the name '$name'."
        }
    }
    if (@([IO.Directory]::CreateDirectory($Directory).EnumerateFileSystemInfos()).Count) {
        throw "$Directory is not empty; name a new directory, so that two exports do not mix."
    }

    Register-LannerNames @($queues.get_Keys())
    $number = 0
    foreach ($name in $queues.get_Keys()) {
        $number++
        if (($wanted.Count -and -not $wanted.Contains($name)) -or $unwanted.Contains($name)) { continue }
        Invoke-Reporting $name { Export-Queue $queues[$name] $number }
    }
    if ($Journals) { Invoke-Reporting 'journal$' { Export-SystemQueue 'journal$' 'JOURNAL' 'journal' } }
    if ($DeadLetters) {
        Invoke-Reporting 'deadletter$' { Export-SystemQueue 'deadletter$' 'DEADLETTER' 'dead letters' }
        Invoke-Reporting 'xactdeadletter$' { Export-SystemQueue 'xactdeadletter$' 'DEADXACT' 'dead letters' }
    }
    if ($Failures.Count) {
        foreach ($failure in $Failures) { Write-Warning $failure }
        throw "The export is incomplete, and has no import scripts. $($Failures.Count) failed, of which the first is $($Failures[0])"
    }

    Add-Note 'Windows access lists cannot be mapped to Lanner, and are left out. Give rights with: lanner queue grant'
    Add-Note 'Outgoing queues are left out. See that they are empty before MSMQ is removed.'
    Add-Note "Addresses on this machine are written for a queue manager called $OwnLannerName (lanner serve --name)."
    if ($SkipCountCheck) { Add-Note 'Counts were not checked, so locked messages and unnamed subqueues may be missing.' }
    Write-Lines 'notes.txt' @($Notes.get_Values())
    Write-ImportScripts
    Write-Host "Done. Copy $Directory to Lanner's machine, and run import.sh or import.ps1 there."
}

if (-not ('System.Messaging.MessageQueue' -as [type])) {
    if ($PSVersionTable.PSEdition -eq 'Core') { throw 'System.Messaging needs Windows PowerShell: run powershell.exe, not pwsh.' }
    Add-Type -AssemblyName System.Messaging
}

# Another culture would bring its own calendar, minus sign and capital I.
$callersCulture = [cultureinfo]::CurrentCulture
[Threading.Thread]::CurrentThread.CurrentCulture = [cultureinfo]::InvariantCulture
try {
    $Directory = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Destination)
    $SubqueueNames = @(Split-Names $Subqueue | Sort-Object -Unique)
    $Computer = $env:COMPUTERNAME
    $network = [Net.NetworkInformation.IPGlobalProperties]::GetIPGlobalProperties()
    $OwnNames = $Computer, $network.HostName, "$($network.HostName).$($network.DomainName)"
    $OwnLannerName = $(if ($LannerName) { $LannerName } else { $Computer }).ToLowerInvariant()
    $OwnMachineId = Get-OwnMachineId
    Export-Machine
} finally {
    [Threading.Thread]::CurrentThread.CurrentCulture = $callersCulture
}
