# Shared by the torture runs: a scratch directory, and a queue manager in it that is stopped on exit.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
server=
export LANNER_DATA=$work/data

lanner() { "$root/lanner" "$@"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

serve() {
  : > "$work/serve.out"
  "$root/lanner" serve --port 0 "$@" > "$work/serve.out" 2>> "$work/serve.err" < /dev/null &
  server=$!
  until grep -q '^ready' "$work/serve.out"; do
    kill -0 "$server" 2> /dev/null || fail "the queue manager did not start: $(cat "$work/serve.err")"
    sleep 0.02
  done
}

crash() {
  [ -n "$server" ] || return 0
  kill -9 "$server" 2> /dev/null || true
  wait "$server" 2> /dev/null || true
  server=
}

# The number under a JSON key, from standard input.
field() { sed -n "s/.*\"$1\":\([0-9]*\).*/\1/p"; }

# COUNT numbered lines of WIDTH bytes and a newline.
lines() { awk -v count="$1" -v width="$2" 'BEGIN { for (i = 1; i <= count; i++) printf "%0" width "d\n", i }'; }

clean_up() {
  crash
  rm -rf "$work"
}
trap clean_up EXIT
lanner --version > /dev/null
