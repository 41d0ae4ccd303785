#!/usr/bin/env bash
# The CPU time that each part of a fleet spends on a job, and Redis's memory for an answer.
#
#   scripts/fleet.sh PLYTALE bench/fleet_cost.sh PLYTALE GAMES PROFILE
set -euo pipefail

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
redis() { redis-cli -u "$PLYTALE_FLEET__REDIS" "$@"; }
memory() { redis INFO memory | sed -n 's/^used_memory:\([0-9]*\).*/\1/p'; }
below() { for child in $(pgrep -P "$1"); do echo "$child" && below "$child"; done; }

# Each process that fleet.sh has started, with its name and its ticks so far.
ticks() {
  for process in $(below "$PPID"); do
    name=$(ps -o args= -p "$process" | grep -oE 'beam|redis-server|stockfish|aggregator|worker' | head -n 1) || continue
    awk -v name="$name" '{ print name, $14 + $15 }' "/proc/$process/stat"
  done
}

# Starting up is not part of the cost.
"$1" tell --fen '7k/8/6K1/8/8/8/8/R7 w - - 0 1' --move Ra2 --profile "$3" --fleet --out "$out" >/dev/null
ticks >"$out/before"
empty=$(memory)
"$1" tell "$2" --profile "$3" --fleet --out "$out" >/dev/null
ticks >"$out/after"
jobs=$(sed -n 's/^  "searches": \([0-9]*\),/\1/p' "$out/run.json")
echo "$jobs jobs, and $((($(memory) - empty) / jobs)) bytes in Redis for each"
awk -v each="$((jobs * $(getconf CLK_TCK)))" '
  { spent[$1] += FILENAME ~ /after$/ ? $2 : -$2 }
  END { for (name in spent) printf "%s: %.2f ms a job\n", name, 1000 * spent[name] / each }
' "$out/before" "$out/after" | sort
