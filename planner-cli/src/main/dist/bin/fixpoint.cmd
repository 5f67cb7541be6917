@echo off
rem Runs Fixpoint's command line. Needs Java 17 or later; JAVA_HOME and JAVA_OPTS are honoured.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -Xlog:disable -XX:-UsePerfData -Xss16m -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -jar "%~dp0..\lib\fixpoint.jar" %*
exit /b %ERRORLEVEL%
