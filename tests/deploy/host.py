"""Runs what a chart or a Compose file would, as local processes. Only places are changed."""

import os
import re

from chart import ROOT

GAMES = (ROOT / "examples/club-game.pgn").read_bytes() + b"\n1. d4 d5 2. Bg5 e6 3. Bxd8 Kxd8 *\n"
TINY = {"scan_depth": 5, "confirm_depth": 7, "lines_depth": 7, "branch_depth": 6, "hash_mb": 1}
# The real engine, which holds the search of the position after 2. Bg5 while a file is there.
GATED = """#!/usr/bin/env bash
while IFS= read -r line; do
  [[ $line == position* ]] && position=$line
  if [[ $line == go* && $position == */3p2B1/3P4/* && -e gate ]]; then
    touch waiting
    while [ -e gate ]; do sleep 0.05; done
  fi
  echo "$line"
done | '{}'
"""


class Host:
    def __init__(self, processes, given, broker, login, redis_arguments):
        self.processes, self.binary, folder = processes, given("plytale"), processes.folder
        user, password = login["RABBITMQ_DEFAULT_USER"], login["RABBITMQ_DEFAULT_PASS"]
        broker += f"default_user = {user}\ndefault_pass = {password}\n"
        amqp, management = processes.server("rabbitmq", broker)
        redis, _ = processes.server("redis", " ".join(redis_arguments).replace("--", "\n") + "\n")
        self.ports = {"5672": amqp, "15672": management, "6379": redis}
        (folder / "stockfish").write_text(GATED.format(given("stockfish")))
        (folder / "stockfish").chmod(0o755)

    def local(self, value):
        value = re.sub(r"@[^:]+:(\d+)$", lambda url: f"@127.0.0.1:{self.ports[url[1]]}", value)
        value = re.sub(r"^0\.0\.0\.0:\d+$", "127.0.0.1:0", value)
        return value.replace("/store", str(self.processes.folder / "store"))

    def start(self, arguments, variables):
        env = {name: self.local(value) for name, value in variables.items()}
        env["PATH"] = f"{self.processes.folder}:{os.environ['PATH']}"
        # A script's children use no CPU of its own, and a held search must not count as a hang.
        env["PLYTALE_DRIVER__HANG_SECONDS"] = "600"
        return self.processes.start([self.binary, *arguments], env)

    def finish(self, arguments, variables, status=0):
        child = self.start(arguments, variables)
        assert child.wait(180) == status, child.log.read_text()
        return child.log.read_text()
