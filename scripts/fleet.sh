#!/usr/bin/env bash
# Runs a command beside a private fleet on loopback, and clears the fleet away afterwards.
#
#   fleet.sh PLYTALE COMMAND...
#
# The fleet has two workers of one engine each, and an aggregator. With - for PLYTALE it has only its servers.
set -euo pipefail
# shellcheck source=scripts/ports.sh
. "$(dirname "$0")/ports.sh"

plytale=$1
shift
server=$(dirname "$0")/server.sh
work=$(mktemp -d)
roles=()
servers=()

finish() {
  if [ ${#roles[@]} -gt 0 ]; then
    kill "${roles[@]}" 2>/dev/null || true
    wait "${roles[@]}" || true
  fi
  # The servers end when their input closes.
  exec 3>&- 4>&-
  wait "${servers[@]}" || true
  rm -rf "$work"
}
trap finish EXIT

pick_ports 5
echo "Starting Redis and RabbitMQ on loopback" >&2
mkfifo "$work/redis.in" "$work/rabbitmq.in"
"$server" redis "$work/redis" "${ports[0]}" <"$work/redis.in" &
servers+=($!)
"$server" rabbitmq "$work/rabbitmq" "${ports[@]:1}" <"$work/rabbitmq.in" &
servers+=($!)
exec 3>"$work/redis.in" 4>"$work/rabbitmq.in"
await_port "${ports[0]}" "$work/redis/output.log"
await_port "${ports[1]}" "$work/rabbitmq/output.log"

export PLYTALE_FLEET__REDIS=redis://127.0.0.1:${ports[0]}
export PLYTALE_FLEET__BROKER=amqp://127.0.0.1:${ports[1]}
export RABBITMQ_API=http://127.0.0.1:${ports[2]}
export PLYTALE_FLEET__STORE=$work/store PLYTALE_FLEET__DRAIN_SECONDS=0
for role in "worker --engines 1" "worker --engines 1" aggregator; do
  [ "$plytale" != - ] || break
  # shellcheck disable=SC2086 # The role's flags are words of their own.
  PLYTALE_LOG=plytale=warn "$plytale" $role 3>&- 4>&- &
  roles+=($!)
done
"$@" 3>&- 4>&-
