# Runs the export script on several made-up machines, in one process because PowerShell is slow to start.
# Each leaves a directory NAME, and NAME.log with what was printed and thrown.
param([string] $Script, [string] $Into, [string] $Recorder)
$ErrorActionPreference = 'Stop'
Add-Type -Path "$PSScriptRoot/SystemMessaging.cs"
$env:COMPUTERNAME = [StandIn.Machine]::Name
[cultureinfo]::CurrentCulture = 'tr-TR'

function New-Object([string] $ComObject) {
    if ($ComObject -ne 'MSMQ.MSMQManagement') { throw "no stand-in for $ComObject" }
    [StandIn.Management]::new()
}

function Get-ItemProperty { [pscustomobject] @{ QMId = [StandIn.Machine]::Id.ToByteArray() } }

function Add-Queue([string] $Name, [hashtable] $Settings = @{}, [hashtable[]] $Messages = @(), [scriptblock] $BeforeNext) {
    $stored = [StandIn.Machine]::Create($Name, $Settings)
    foreach ($message in $Messages) { $stored.Add($message) }
    if ($BeforeNext) { $stored.BeforeNext = $BeforeNext }
}

function Invoke-Logged([string] $Name, [scriptblock] $Action) {
    $log = & { try { & $Action } catch { "THROWN: $_" } } *>&1
    [IO.File]::WriteAllLines("$Into/$Name.log", [string[]] @($log))
}

$far = 'aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee'
$half = [string] [char] 0xD83D
$awkward = "-it's `"`$(exit 9)`" ``x`` `u{2019} %PATH% & * \`r`n\`" caf`u{E9} `u{1F600}\"
$large = [byte[]]::new(4MB)
$large[-1] = 7

Add-Queue 'private$\orders' @{
    Label = $awkward; MaximumQueueSize = 1; MaximumJournalSize = 2048; UseJournalQueue = $true; Category = $far
    BasePriority = -5; Authenticate = $true; EncryptionRequired = 2; MulticastAddress = '234.1.1.1:8001'
} @(
    @{ Body = $large; Label = "half $half"; AcknowledgeType = 15; TimeToReachQueue = 0 }
    @{
        Id = "$far\-17"; Label = $awkward; Body = [byte[]] (0, 255, 10); BodyType = 768; AppSpecific = -3; Priority = 6
        CorrelationId = "$far\9"; Extension = [byte[]] (1, 2); Recoverable = $false; SourceMachine = 'Till-1.example.com'
        SentTime = '2020-11-01T05:30:00Z'; ArrivedTime = '2020-11-01T06:30:00Z'; TimeToBeReceived = 3600; TimeToReachQueue = 600
        ResponseQueue = 'DIRECT=OS:old-shop\PRIVATE$\app/a.svc'; AdministrationQueue = "PUBLIC=$far"; AcknowledgeType = 14
        UseJournalQueue = $true; UseDeadLetterQueue = $true; UseTracing = $true; Authenticated = $true; UseEncryption = $true
        SenderId = [byte[]] (1, 2, 0, 0, 0, 0, 0, 5, 32, 0, 0, 0, 255, 255, 255, 255)
    }
    @{ Label = 'poisoned'; In = 'poison' }
    @{ Label = 'received long ago'; In = 'JOURNAL'; TimeToBeReceived = 0 }
)
Add-Queue 'private$\payments' @{ Transactional = $true; EncryptionRequired = 0; MaximumJournalSize = 0 } @(
    @{ Priority = 0; TransactionId = "$([StandIn.Machine]::Id)\41"; IsFirstInTransaction = $true }
    @{ Priority = 0; TransactionId = "$([StandIn.Machine]::Id)\41"; IsLastInTransaction = $true }
    @{ Priority = 0; TransactionId = "$([StandIn.Machine]::Id)\42"; Label = 'out of time'; TimeToBeReceived = 0 }
    @{ Priority = 0; In = 'JOURNAL' }
)
Add-Queue 'Receipts' @{ FormatName = "PUBLIC=$far"; Label = '--quota' } @(
    @{ Acknowledgment = 0x4000; ResponseQueue = 'DIRECT=TCP:10.0.0.7\private$\picks' }
    @{ Acknowledgment = 0x8005; ResponseQueue = "PRIVATE=$far\0000000d" }
    @{ ResponseQueue = 'DIRECT=HTTP://depot\msmq\private$\web/new picks' }
    @{ ResponseQueue = 'DIRECT=OS:east\private$\a/b,MULTICAST=234.1.1.1:8001' }
)
foreach ($name in 'app/a.svc', 'app_a.svc', "-it's `$(exit 9) `u{2019}`u{E9}", "../nul`n") {
    Add-Queue "private`$\$name" -Messages @{ Label = $name }
}
Add-Queue 'private$\empty'
Add-Queue 'private$\unwanted' -Messages @{}
Add-Queue 'SYSTEM$' -Messages @(
    @{ In = 'JOURNAL'; DestinationQueue = 'DIRECT=OS:depot\private$\picks' }
    @{ In = 'DEADLETTER'; Acknowledgment = 0xC002; TimeToBeReceived = 0; DestinationQueue = 'DIRECT=OS:old-shop\private$\empty' }
    @{ In = 'DEADXACT'; Acknowledgment = 0x8009; UseEncryption = $true; DestinationQueue = 'DIRECT=OS:depot\private$\picks' }
)
Invoke-Logged 'domain' {
    & $Script "$Into/domain" -Subqueue 'poison,retry', 'POISON' -Journals -DeadLetters -LannerName shop -ExcludeQueue 'private$\unwanted'
}
Invoke-Logged 'occupied' { & $Script "$Into/domain" }
Invoke-Logged 'import' { & "$Into/domain/import.ps1" -Lanner $Recorder, "$Into/powershell.steps" }
Invoke-Logged 'batch-file' { & "$Into/domain/import.ps1" -Lanner "$Recorder.cmd", "$Into/batch-file.steps" }
Invoke-Logged 'failed-step' { & "$Into/domain/import.ps1" -Lanner false }

[StandIn.Machine]::DirectoryError = 'NoDs'
Invoke-Logged 'no-directory' { & $Script "$Into/no-directory" }

[StandIn.Machine]::DirectoryError = 'UnsupportedOperation'
[StandIn.Machine]::Queues.Clear()
Add-Queue 'private$\mixed' -Messages @{}, @{ Id = "$far\1" }
Add-Queue 'private$\other' -Messages @{}
Invoke-Logged 'workgroup' { & $Script "$Into/workgroup" -Queue 'PRIVATE$\MIXED' }
Invoke-Logged 'misspelt' { & $Script "$Into/misspelt" -Queue 'mixed' }

[StandIn.Machine]::Queues.Clear()
Add-Queue 'private$\calm' -Messages @{}
Add-Queue 'private$\locked' -Messages @{}, @{ Locked = $true }
Add-Queue 'private$\subqueued' -Messages @{ In = 'unnamed' }
Add-Queue 'private$\uncounted' @{ NoCount = $true } @{}
Add-Queue 'private$\unreadable' -Messages @{}, @{ Label = [InvalidOperationException]::new('no label') }
Add-Queue 'private$\unsettled' @{ Transactional = [InvalidOperationException]::new('no setting') }
Add-Queue 'private$\growing' -Messages @{} -BeforeNext { $args[0].Add(@{}) }
Add-Queue 'private$\lost-cursor' -Messages @{}, @{} -BeforeNext {
    throw [System.Messaging.MessageQueueException]::new('IllegalCursorAction')
}
# One is taken and one arrives behind the cursor, so every count agrees.
Add-Queue 'private$\swapped' -Messages @{}, @{} -BeforeNext {
    $args[0].BeforeNext = $null
    $args[0].Messages.RemoveAt(0)
    $args[0].Add(@{ Priority = 7 })
}
Invoke-Logged 'busy' { & $Script "$Into/busy" }
Invoke-Logged 'uncounted' { & $Script "$Into/uncounted" -Queue 'private$\uncounted' -SkipCountCheck }
