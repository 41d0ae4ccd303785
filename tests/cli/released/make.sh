#!/usr/bin/env bash
# Has a released binary write one of each thing that users keep, and packs it for the tests.
#
#   make.sh PLYTALE STOCKFISH ARCHIVE.tar.gz
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/ports.sh
. "$here/../../../scripts/ports.sh"
plytale=$(realpath "$1") archive=$(realpath "$3")
STOCKFISH=$(realpath "$2")
export STOCKFISH PLYTALE_ENGINE=$here/engine.sh
work=$(mktemp -d)
mkdir "$work/data"
cd "$work/data"

cat >plytale.toml <<TOML
profile = "tiny"
cache = "cache.sqlite"
engines = 2
profiles.tiny = { scan_depth = 5, confirm_depth = 7, lines_depth = 7, branch_depth = 6, node_cap = 50000, hash_mb = 1 }
profiles.deep = { confirm_depth = 11, lines_depth = 11, branch_depth = 11, hash_mb = 2 }
fleet = { store = "store", namespace = "released", lease_seconds = 3, sweep_seconds = 1 }
telemetry.listen = "127.0.0.1:0"
TOML
cat >games.pgn <<PGN
[Event "Rated Blitz game"]
[TimeControl "300+0"]
[White "One"]
[Black "Two"]

1. e4 e5 2. Qh5 Nf6 3. Nc3 Nc6 4. Nf3 Nxh5 5. Bc4 Qg5 6. Nxg5 h6 *

[Event "Rated Blitz game"]
[TimeControl "300+0"]
[White "Two"]
[Black "One"]

1. d4 d5 2. Bg5 e6 3. Bxd8 Kxd8 *
PGN
printf '%s\n' '2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1' 'r3k3/pp1b1pp1/2n4p/3N4/8/8/PPP2PPP/2B2RK1 w - - 0 2' >seeds.txt

"$plytale" tell games.pgn --out run --catalogue
"$plytale" regenerate --run first --publish
"$plytale" recheck first --run checked --profile deep --publish
"$plytale" diagnose games.pgn --player One --out diagnosis
"$plytale" puzzles mine run --out puzzles
"$plytale" puzzles evolve seeds.txt --out evolution --generations 2

# A fleet run that is stopped with one game told, one search in hand and more in the queue.
pick_ports 5
server=$here/../../../scripts/server.sh
exec 3> >("$server" redis "$work/redis" "${ports[0]}") 4> >("$server" rabbitmq "$work/rabbitmq" "${ports[@]:1}")
await_port "${ports[0]}" "$work/redis/output.log"
await_port "${ports[2]}" "$work/rabbitmq/output.log"
await_port "${ports[1]}" "$work/rabbitmq/output.log"
export PLYTALE_FLEET__REDIS=redis://127.0.0.1:${ports[0]} PLYTALE_FLEET__BROKER=amqp://127.0.0.1:${ports[1]}
export PLYTALE_FLEET__WINDOW=1
touch hold
"$plytale" worker --engines 1 &
worker=$!
"$plytale" aggregator &
aggregator=$!
trap 'kill -9 "$worker" "$aggregator" 2>/dev/null || true; rm -rf "$work"' EXIT
"$plytale" submit games.pgn --run live
sleep 6
"$plytale" status live | grep '1 of 2 items told'
kill -9 "$worker" "$aggregator"
rm hold
sleep 2

api() { curl -fsS --noproxy '*' -u guest:guest "http://127.0.0.1:${ports[2]}/api/$1" "${@:2}"; }
api 'queues?columns=name,arguments' >queues.json
jobs=$(grep -o 'released[.]v1[.]jobs[.]users[^"]*' queues.json)
api "queues/%2F/$jobs/get" -d '{"count": 99, "ackmode": "ack_requeue_false", "encoding": "auto"}' >messages.json
cp "$work/redis/appendonlydir/appendonly.aof.1.incr.aof" redis.aof
exec 3>&- 4>&-

# The pages are made again from the data.
rm -rf ./*/report ./*/*.html ./*/assets
tar --sort=name --owner=0 --group=0 --numeric-owner -czf "$archive" .
sleep 5
