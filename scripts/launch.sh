# shellcheck shell=sh disable=SC2154
# Sourced by the launchers, which set root, module and main.
# Builds the module if it is stale, and replaces the shell with the JVM, so that signals reach it.

target=$root/$module/target
jar=$target/weir-$module.jar

fail() {
  echo "weir: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Cannot find $java. Install a JDK, 17 or newer, or set JAVA_HOME to one."

is_stale() {
  [ -f "$jar" ] && [ -d "$target/lib" ] || return 0
  # Folders count too, so that a deleted source is noticed.
  [ -n "$(cd "$root" && find pom.xml batch-core checkpoint streaming-core connectors "$module" \
    \( -name target -o -name test \) -prune -o \
    \( -name pom.xml -o -path '*/src/main/*' \) -newer "$jar" -print)" ]
}

build() {
  command -v mvn >/dev/null || fail "Weir must be built first, and Maven is not on the PATH. Install Maven 3.8 or newer."
  echo "weir: building..." >&2
  # A job that is running keeps the old jars, which a copy onto them would spoil.
  rm -rf "$jar" "$target/lib"
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl "$module" -am package) </dev/null >&2 ||
    fail "The build failed; see above."
}

if is_stale; then
  mkdir -p "$root/target"
  (
    # Two launchers may start at once, as in a pipeline.
    if command -v flock >/dev/null; then flock 9; fi
    if is_stale; then build; fi
  ) 9>"$root/target/build.lock"
fi

options="-XX:MaxRAMPercentage=50 -XX:-UsePerfData --enable-native-access=ALL-UNNAMED"
chosen="${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"
case $chosen in
  *-XX:+Use*GC*) ;;
  *-Xm[nsx]* | *HeapSize=* | *NewSize=* | *RAM*=*) options="$options -XX:+UseParallelGC" ;;
  # Left alone, the young generation grows to gigabytes and gains nothing by it.
  *) options="$options -XX:+UseParallelGC -Xms256m -Xmn192m" ;;
esac
if [ -t 1 ]; then
  size=$(stty size 2>/dev/null </dev/tty) || size=
  options="$options -Dweir.terminal.out=true -Dweir.terminal.rows=${size%% *}"
fi
if [ -t 0 ]; then options="$options -Dweir.terminal.in=true"; fi
if [ -t 2 ]; then options="$options -Dweir.terminal.err=true"; fi

# In the C locale, as under cron, Java cannot open a file whose name is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

set -f
# shellcheck disable=SC2086 # the options are split at spaces
exec "$java" $options ${JAVA_OPTS:-} -cp "$jar:$target/lib/*" "$main" "$@"
