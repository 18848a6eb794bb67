@echo off
rem Runs the lanner command from this source tree, building it first if a source has changed.
rem Each build is copied to a directory of its own, so a running server keeps its jars.
setlocal EnableExtensions DisableDelayedExpansion

set "root=%~dp0"
set "builds=%root%target\launcher-windows"
if not exist "%builds%" mkdir "%builds%" || exit /b 1

rem The open lock file keeps other launchers out, and Windows lets go of it however this one ends.
:lock
set "locked="
set "build="
(call :locked 9> "%builds%\lock" 1>&8 2>&8) 8>&2 2> nul < nul
if not defined locked (
  ping -n 2 127.0.0.1 > nul
  goto lock
)
if not defined build exit /b 1

rem Without "call" it does not come back, and the arguments are not expanded a second time.
set "lanner_build=%builds%\%build%"
"%root%packaging\bin\lanner.cmd" %*

rem Sets "build" to the name of an up-to-date build.
:locked
set "locked=1"
pushd "%root%"
(
  for %%f in (pom.xml) do echo %%~tf %%~zf
  for /d %%m in (lanner-*) do (
    for %%f in ("%%m\pom.xml") do echo %%~tf %%~zf
    if exist "%%m\src\main" dir /s /a-d /-c "%%m\src\main" | findstr /v /b /c:" "
  )
) > "%builds%\sources.now"
popd
fc /b "%builds%\sources.now" "%builds%\sources.built" > nul 2>&1 || call :build || exit /b 1
set /p build=< "%builds%\current"
exit /b 0

:build
echo lanner: building, as on first use and after a change to the sources
call mvn -B -q -f "%root%pom.xml" -Dquick -Dmaven.test.skip=true package -pl lanner-cli -am || (
  echo lanner: the build failed; it needs Maven and a JDK, version 17 or newer
  exit /b 1
)
rem Windows refuses to rename a build that a process runs from, so those stay.
for /d %%b in ("%builds%\build-*") do ren "%%b" unused 2> nul && rmdir /s /q "%builds%\unused"
set "name=build-%random%%random%"
xcopy /e /i /q "%root%lanner-cli\target\lib" "%builds%\%name%\lib" > nul || exit /b 1
copy "%root%lanner-cli\target\lanner.jar" "%builds%\%name%" > nul || exit /b 1
> "%builds%\current" echo %name%
move /y "%builds%\sources.now" "%builds%\sources.built" > nul
exit /b 0
