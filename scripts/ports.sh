# shellcheck shell=bash
# Free loopback ports, for the scripts that start private servers.

listens() { (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# Fills `ports` with COUNT of them, below the range from which the system picks its own.
pick_ports() {
  local port=$((30000 + RANDOM % 2500))
  ports=()
  while [ ${#ports[@]} -lt "$1" ]; do
    listens $((++port)) || ports+=("$port")
  done
}

# await_port PORT LOG
await_port() {
  local deadline=$((SECONDS + 180))
  until listens "$1"; do
    if [ $SECONDS -gt $deadline ]; then
      tail -n 20 "$2" >&2
      echo "The server did not start." >&2
      return 1
    fi
    sleep 0.2
  done
}
