@echo off
rem Runs the lanner command. It needs Java 17 or newer, and takes JAVA_HOME and JAVA_OPTS.
setlocal EnableExtensions DisableDelayedExpansion

rem The source tree's launcher names its build.
if not defined lanner_build set "lanner_build=%~dp0.."
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem The JVM refuses two collectors, so ours gives way to the user's.
set "memory=-XX:+UseSerialGC -Xmn32m"
set JAVA_OPTS 2> nul | findstr /r /c:"-XX:+Use[A-Za-z0-9]*GC" > nul && set "memory="

"%java%" -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=error:stderr -Dsun.misc.unsafe.memory.access=allow %memory% %JAVA_OPTS% -jar "%lanner_build%\lanner.jar" %*
exit /b %errorlevel%
