Stop-Lanner
Invoke-Program sc.exe ('delete', $name)
Remove-Tree $program
