#!/usr/bin/env bash
# Runs a private server on loopback, with its files in DIR, until standard input closes.
# So it ends with whatever started it, even if that is killed.
#
#   server.sh redis DIR PORT
#   server.sh cluster-node DIR PORT BUS_PORT
#   server.sh sentinel DIR PORT
#   server.sh rabbitmq DIR PORT MANAGEMENT_PORT DISTRIBUTION_PORT EPMD_PORT
#
# DIR/extra.conf, if it is there, adds to the server's settings. A line "kill" on standard input
# ends the server without warning. RABBITMQ_BIN names the folder of another RabbitMQ's programs.
set -euo pipefail

kind=$1
mkdir -p "$2"
dir=$(cd "$2" && pwd)
port=$3
touch "$dir/extra.conf"
exec >>"$dir/output.log" 2>&1
# Each child gets a process group, so that all of it can be ended by its id.
set -m
children=()

redis() {
  cat - "$dir/extra.conf" >"$dir/redis.conf" <<CONF
bind 127.0.0.1
port $port
dir "$dir"
save ""
appendonly yes
maxmemory-policy volatile-lru
${1:+cluster-enabled yes}
${1:+cluster-port $1}
CONF
  "$(command -v redis-server || command -v valkey-server)" "$dir/redis.conf" </dev/null &
  children+=($!)
}

sentinel() {
  printf 'bind 127.0.0.1\nport %s\ndir "%s"\n' "$port" "$dir" | cat - "$dir/extra.conf" >"$dir/sentinel.conf"
  "$(command -v redis-server || command -v valkey-server)" "$dir/sentinel.conf" --sentinel </dev/null &
  children+=($!)
}

rabbitmq() {
  local management=$1 distribution=$2 epmd=$3
  cat - "$dir/extra.conf" >"$dir/rabbitmq.conf" <<CONF
listeners.tcp.1 = 127.0.0.1:$port
management.tcp.ip = 127.0.0.1
management.tcp.port = $management
distribution.listener.interface = 127.0.0.1
log.console = true
log.file = false
CONF
  echo '[rabbitmq_management].' >"$dir/plugins"
  # Debian's rabbitmq-server on PATH is a wrapper that switches to the system's user and files.
  export PATH=${RABBITMQ_BIN:-/usr/lib/rabbitmq/bin}:$PATH:/usr/sbin HOME=$dir
  export ERL_EPMD_PORT=$epmd ERL_EPMD_ADDRESS=127.0.0.1 RABBITMQ_DIST_PORT=$distribution
  export RABBITMQ_NODENAME=plytale$port@localhost RABBITMQ_CONFIG_FILE=$dir/rabbitmq.conf
  export RABBITMQ_ENABLED_PLUGINS_FILE=$dir/plugins RABBITMQ_CONF_ENV_FILE=$dir/none
  export RABBITMQ_ADVANCED_CONFIG_FILE=$dir/advanced.config
  export RABBITMQ_MNESIA_BASE=$dir/data RABBITMQ_LOG_BASE=$dir/log
  export RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS='-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}'
  epmd </dev/null &
  children+=($!)
  until epmd -names >/dev/null; do sleep 0.1; done
  # With input allowed, the script becomes the server, and no wrapper stands in between.
  RABBITMQ_ALLOW_INPUT=1 rabbitmq-server -noinput </dev/null &
  children=($! "${children[@]}")
}

signal=TERM
finish() {
  for child in "${children[@]}"; do
    kill -s "$signal" -- "-$child" || true
    wait "$child" || true
  done
}
trap finish EXIT

case $kind in
  redis) redis "" ;;
  cluster-node) redis "$4" ;;
  sentinel) sentinel ;;
  rabbitmq) rabbitmq "${@:4}" ;;
  *) echo "server.sh: there is no server \"$kind\"" && exit 2 ;;
esac
if read -r order && [ "$order" = kill ]; then
  signal=KILL
fi
