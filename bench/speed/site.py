"""`plytale serve`, as a site's own service calls it."""

import contextlib
import json
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .desk import Desk

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
POLL_SECONDS = 0.1


@dataclass
class Site:
    address: str
    pid: int

    def call(self, path: str, body: bytes | None = None) -> dict[str, Any]:
        with OPENER.open(f"http://{self.address}{path}", body) as reply:
            return dict(json.load(reply))

    def seconds(self, path: str, body: bytes | None = None) -> float:
        started = time.monotonic()
        with OPENER.open(f"http://{self.address}{path}", body) as reply:
            reply.read()
        return time.monotonic() - started

    def post(self, game: str) -> str:
        """Returns the path of the game's run."""
        return f"/v1/runs/{self.call('/v1/runs', game.encode())['run']}"

    def wait_for(self, run: str) -> None:
        while self.call(run)["ended"] is None:
            time.sleep(POLL_SECONDS)


@contextlib.contextmanager
def serving(desk: Desk, **variables: str) -> Iterator[Site]:
    """With a cache file of its own, which is empty."""
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w+") as log:
        command = [str(desk.plytale), "serve", "--listen", "127.0.0.1:0"]
        command += ["--fleet"] if "PLYTALE_FLEET__REDIS" in desk.fleet else []
        own = desk.variables() | {"PLYTALE_CACHE": f"{folder}/cache.sqlite"} | variables
        server = subprocess.Popen(command, env=own, cwd=desk.folder, stderr=log)
        try:
            while not (address := address_in(f"{folder}/log")):
                if server.poll() is not None:
                    raise SystemExit("the server did not start")
                time.sleep(POLL_SECONDS)
            yield Site(address, server.pid)
        finally:
            server.terminate()
            server.wait()


def address_in(log: str) -> str | None:
    with open(log, encoding="utf-8") as lines:
        found = (json.loads(line).get("api") for line in lines if line.endswith("}\n"))
        return next(filter(None, found), None)
