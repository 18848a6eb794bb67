# Completion of lanner for PowerShell, from: lanner completion powershell

Register-ArgumentCompleter -Native -CommandName lanner, lanner.cmd -ScriptBlock {
    param($typed, $commandAst, $cursor)
    $table = @{
{{table}}
    }
    function Get-Kind($word) {
        foreach ($row in $table[$title]) {
            $parts = $row -split ' ', 3
            if ($parts[0] -ceq $word) { return $parts[1] }
        }
    }
    function New-Offer($text, $shown, $description) {
        [Management.Automation.CompletionResult]::new($text, $shown, 'ParameterValue', $description)
    }

    # Nothing that was typed is evaluated.
    $words = @($commandAst.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object {
        if ($_ -is [Management.Automation.Language.StringConstantExpressionAst]) { $_.Value } else { $_.Extent.Text }
    })
    $title, $position, $remote = 'lanner', 1, $env:LANNER_URL
    $want = $option = $plain = $null
    $data = @()
    foreach ($word in $words | Select-Object -Skip 1) {
        if (-not $plain -and -not $want -and $word -like '--*=*') {
            $option, $word = $word -split '=', 2
            $want = 'text'
        }
        $kind = Get-Kind $word
        if ($want -eq 'rest') {
            break
        } elseif ($want) {
            if ($option -eq '--data') { $data, $remote = ('--data', $word), $null }
            if ($option -in '--url', '--on') { $remote = $word }
            $want = $null
        } elseif (-not $plain -and $word -eq '--') {
            $plain = $true
        } elseif ($kind -eq 'command') {
            $title = "$title $word"
        } elseif ($plain -or $word -notlike '-*') {
            $position++
        } elseif ($kind -ne 'flag') {
            $option, $want = $word, $kind
        }
    }
    if (-not $want -and -not $plain -and $typed -like '-*') { $want = 'option' }
    if (-not $want) { $want = Get-Kind "$position" }

    # Where nothing is offered, PowerShell offers files.
    if ($want -eq 'queue' -and -not $remote) {
        $start = $typed.Trim("'")
        foreach ($queue in & $words[0] completion queues @data 2> $null) {
            if ($queue.StartsWith($start, [StringComparison]::OrdinalIgnoreCase)) {
                $quoted = "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($queue) + "'"
                # A .cmd launcher hands its arguments to cmd.exe, for which no quoting holds.
                if ($queue -match '^[a-z][\w-]*$') { New-Offer $queue $queue $queue }
                elseif ($queue -notmatch '["%&|<>^()!]') { New-Offer $quoted $queue $queue }
            }
        }
    } elseif (-not $want -or $want -eq 'option') {
        foreach ($row in $table[$title]) {
            $word, $kind, $description = $row -split ' ', 3
            if ($word.StartsWith($typed) -and ($want -or $kind -eq 'command')) { New-Offer $word $word $description }
        }
    }
}
