# Read by the source tree's launcher and by the installed one. Each sets "build" to the directory of
# lanner.jar and "archive" to its class archive, if it is to have one, and then calls launch.

fail() {
  printf 'lanner: %s\n' "$1" >&2
  exit 1
}

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "there is no $java; point JAVA_HOME at Java 17 or newer"
else
  java=$(command -v java) || fail "there is no java on the PATH; install Java 17 or newer"
fi

# A class archive fits only the JDK that made it, and the inode tells JDKs and their updates apart.
read -r jdk _ << END
$(ls -Li "$java")
END

# In the C locale, or one that is not installed, the JVM takes arguments and file names for ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX | *.[Uu][Tt][Ff]8 | *.[Uu][Tt][Ff]-8)
    if [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ]; then
      export LANNER_CALLER_LC_ALL="${LC_ALL:-}" LC_ALL=C.UTF-8
    fi
    ;;
esac

# A JVM that cannot make an archive gets an empty one, which it ignores, and is not asked again.
make_archive() {
  if ! {
    "$java" -XX:DumpLoadedClassList="$archive.$$.list" -cp "$build/lanner.jar" io.lanner.cli.Rehearsal &&
      "$java" -Xshare:dump -XX:SharedClassListFile="$archive.$$.list" -XX:SharedArchiveFile="$archive.$$" \
        -XX:+UseG1GC -cp "$build/lanner.jar" && [ -f "$archive.$$" ]
  } > "$archive.log" 2>&1; then
    rm -f "$archive.$$"
    : > "$archive.$$"
  fi
  rm -f "$archive.$$.list"
  mv -f "$archive.$$" "$archive"
}

# Only the second compiler uses the processor's SHA instructions, and a password takes 600,000 rounds of them.
may_hash_a_password() {
  case " $* " in
    ' user add '* | ' user password '*) return 0 ;;
    *' --url'[\ =]*) ;;
    *) [ -n "${LANNER_URL:-}" ] || return 1 ;;
  esac
  case ${LANNER_PASSWORD:-} in lnr_*) return 1 ;; esac
}

launch() {
  # Other commands do little computing, and start soonest with G1: only it can map archived objects on JDK 17.
  case " $* " in
    # Ratis's protobuf uses Unsafe, of which newer JDKs warn.
    ' serve '* | ' bench '*) memory='-XX:+UseSerialGC -Xmn32m' tuning='-XX:+ExitOnOutOfMemoryError -Dsun.misc.unsafe.memory.access=allow' ;;
    ' send '*' --lines '* | ' export '* | ' import '* | ' data restore '*) memory='-XX:+UseSerialGC -Xmn48m' tuning=-XX:-UsePerfData ;;
    *)
      memory='-XX:+UseG1GC -Xmn32m' tuning=-XX:-UsePerfData
      may_hash_a_password "$@" || tuning="-XX:TieredStopAtLevel=1 $tuning"
      ;;
  esac

  # The JVM refuses two collectors, so ours gives way to the user's.
  case "${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} " in
    *-XX:+Use*GC\ *) memory= ;;
  esac

  terminals=
  for descriptor in 0 1 2; do
    if [ -t $descriptor ]; then terminals=$terminals$descriptor; fi
  done

  # Standard output carries messages, so whatever the JVM has to say goes to standard error.
  set -f
  # shellcheck disable=SC2086 # These variables hold lists of options.
  exec "$java" ${archive:+"-XX:SharedArchiveFile=$archive"} -XX:+DisplayVMOutputToStderr \
    -Xlog:disable '-Xlog:all=error,cds*=off:stderr' \
    -Dfile.encoding=UTF-8 -Dlanner.terminals="$terminals" $memory $tuning ${JAVA_OPTS:-} \
    -jar "$build/lanner.jar" "$@"
}
