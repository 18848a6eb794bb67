$data = {{data}}
$java = {{java}}
$javaOptions = {{javaOptions}}
$account = "NT SERVICE\$name"
$administrators = 'S-1-5-32-544'
$system = 'S-1-5-18'
$source = @'
{{host}}
'@

if (-not (Test-Path -LiteralPath $java)) {
    $java = (Get-Command $java -CommandType Application | Select-Object -First 1).Path
}

# Only a new directory is handed over. One with files in it may be anything, and anybody can make one in ProgramData.
$isNew = -not (Test-Path -LiteralPath $data) -or -not (Get-ChildItem -LiteralPath $data -Force)
if (-not $isNew -and (Get-Acl -LiteralPath $data).GetOwner([Security.Principal.SecurityIdentifier]).Value -ne $administrators) {
    throw "$data has files and does not belong to Administrators; name a new directory, or see docs/service.md"
}

$next = "$program.new"
Remove-Tree $next
$null = [IO.Directory]::CreateDirectory($next)
Copy-Item -LiteralPath (Join-Path $From 'lanner.jar'), (Join-Path $From 'lib') -Destination $next -Recurse
$command = ($name, '{{stopSeconds}}', $data, $java) + $javaOptions +
    ('-jar', (Join-Path $program 'lanner.jar'), 'serve', '--until-input-ends', '--data', $data)
[IO.File]::WriteAllLines((Join-Path $next 'service.txt'), [string[]] $command)
$sourceFile = Join-Path $next 'ServiceHost.cs'
[IO.File]::WriteAllText($sourceFile, $source)
Invoke-Program (Join-Path $env:windir 'Microsoft.NET\Framework\v4.0.30319\csc.exe') (
    '/nologo', '/reference:System.ServiceProcess.dll', ('/out:' + (Join-Path $next 'ServiceHost.exe')), $sourceFile)

$isInstalled = [bool] (Get-Service $name -ErrorAction SilentlyContinue)
if ($isInstalled) { Stop-Lanner }
Remove-Tree $program
Move-Item -LiteralPath $next -Destination $program

# It can start by itself only once it has its own account.
if (-not $isInstalled) {
    $null = New-Service -Name $name -DisplayName "Lanner queue manager ($name)" -StartupType Disabled `
        -BinaryPathName ('"' + (Join-Path $program 'ServiceHost.exe') + '"')
}
Invoke-Program sc.exe ('config', $name, 'obj=', $account, 'start=', 'auto')
Invoke-Program sc.exe ('failure', $name, 'reset=', '86400', 'actions=', 'restart/{{restartMs}}')

if ($isNew) {
    $null = [IO.Directory]::CreateDirectory($data)
    Invoke-Program icacls.exe ($data, '/setowner', "*$administrators")
    Invoke-Program icacls.exe ($data, '/reset')
    Invoke-Program icacls.exe ($data, '/inheritance:r', '/grant:r',
        ($account + ':(OI)(CI)F'), ('*' + $administrators + ':(OI)(CI)F'), ('*' + $system + ':(OI)(CI)F'))
}
if (-not $NoStart) { Start-Service $name }
