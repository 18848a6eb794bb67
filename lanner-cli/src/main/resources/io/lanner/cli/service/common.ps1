# Run this as an administrator. -From is the directory of lanner.jar and lib.
param([string] $From = $PSScriptRoot, [switch] $NoStart)
$ErrorActionPreference = 'Stop'
trap {
    [Console]::Error.WriteLine($_.Exception.Message)
    exit 1
}

$name = {{name}}
$program = Join-Path $env:ProgramFiles "$name-service"

function Invoke-Program($file, $arguments) {
    $output = & $file $arguments
    if ($LASTEXITCODE -ne 0) { throw "$file failed: $output" }
}

function Remove-Tree($path) {
    if (Test-Path -LiteralPath $path) { Remove-Item -LiteralPath $path -Recurse -Force }
}

# Its files are in use until its process has ended, which is a little after the service has.
function Stop-Lanner {
    $process = (Get-CimInstance Win32_Service -Filter "Name='$name'").ProcessId
    Stop-Service $name -WarningAction SilentlyContinue
    if ($process) { Wait-Process -Id $process -ErrorAction SilentlyContinue }
}

fltmc.exe > $null # Only an elevated process may list the file system's filters.
if ($LASTEXITCODE -ne 0) { throw 'only an administrator may change services; use Run as administrator' }

{{steps}}
