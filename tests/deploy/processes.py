"""Servers and roles on loopback, which end with the test that started them."""

import json
import socket
import subprocess
import time
import urllib.error
import urllib.request
from itertools import count

from chart import ROOT

# Below the range from which the system picks its own.
PORTS = count(24000)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port():
    return next(port for port in PORTS if not listens(port))


def wait_until(what, holds):
    """The limit only keeps a broken build from hanging the suite."""
    deadline = time.monotonic() + 180
    while not (found := holds()):
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.1)
    return found


def fetch(url, authorization=None, body=None):
    """A reply's text, or None if it is an error."""
    headers = {"Authorization": authorization} if authorization else {}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, body, headers), timeout=60) as reply:
            return reply.read().decode()
    except (urllib.error.URLError, ConnectionError):
        return None


class Processes:
    def __init__(self, folder):
        self.folder, self.children, self.servers = folder, [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for child in reversed(self.children):
            child.kill()
            child.wait()
        for server in self.servers:
            server.communicate(b"kill\n")
        # pytest shows this when a test has failed.
        for child in self.children:
            print(child.args[:3], child.log.read_text()[-1500:])

    def start(self, command, env=None):
        log = self.folder / f"{len(self.children)}.log"
        with log.open("w") as file:
            child = subprocess.Popen(command, env=env, cwd=self.folder, stdout=file, stderr=file)
        child.log = log
        self.children.append(child)
        return child

    def server(self, kind, settings):
        """Returns its port, and the broker's management port."""
        folder, ports = self.folder / kind, [free_port() for _ in range(4)]
        folder.mkdir()
        (folder / "extra.conf").write_text(settings)
        command = [ROOT / "scripts/server.sh", kind, folder, *map(str, ports)]
        self.servers.append(subprocess.Popen(command, stdin=subprocess.PIPE))
        wait_until(f"{kind} listens", lambda: listens(ports[0]))
        return ports[:2]


def logged(role, field):
    def find():
        assert role.poll() is None, role.log.read_text()
        lines = role.log.read_text().split("\n")[:-1]
        return next((entry[field] for entry in map(json.loads, lines) if field in entry), None)

    return wait_until(f"{field} is logged", find)
