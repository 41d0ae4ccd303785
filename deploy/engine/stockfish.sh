#!/bin/sh
# Starts the build of Stockfish that suits this CPU. Both search alike, and share their answers.
builds=$(dirname "$(readlink -f "$0")")/../lib/plytale
if [ -x "$builds/stockfish-avx2" ] && grep -qw avx2 /proc/cpuinfo && grep -qw bmi1 /proc/cpuinfo; then
  exec "$builds/stockfish-avx2" "$@"
fi
exec "$builds/stockfish-plain" "$@"
