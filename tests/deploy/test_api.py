"""The API against its own description, with requests that schemathesis makes up."""

import json
import os
import subprocess
import sys
from pathlib import Path

from host import GAMES, TINY
from processes import Processes, fetch, logged, wait_until

# Not every text is a game, a position or a known format, and no schema can say which are.
SETTINGS = """
[[operations]]
include-name = ["POST /v1/runs", "POST /v1/explain", "POST /v1/users/{name}/progress"]
checks.positive_data_acceptance.expected-statuses = ["2xx", "400", "404", "409", "422"]
"""


def test_schemathesis_finds_no_fault(tmp_path, given):
    variables = {f"PLYTALE_PROFILES__QUICK__{key.upper()}": str(own) for key, own in TINY.items()}
    variables |= {
        "PLYTALE_PROFILE": "quick",
        "PLYTALE_ENGINE": str(given("stockfish")),
        "PLYTALE_CACHE": str(tmp_path / "cache.sqlite"),
        "PLYTALE_FLEET__STORE": str(tmp_path / "store"),
        "PLYTALE_API__TOKEN": "token",
        "PLYTALE_TELEMETRY__LISTEN": "127.0.0.1:0",
        "NO_PROXY": "127.0.0.1",
    }
    variables = os.environ | variables
    with Processes(tmp_path) as processes:
        server = processes.start([given("plytale"), "serve", "--listen", "127.0.0.1:0"], variables)
        url = f"http://{logged(server, 'api')}"

        def call(path, body=None):
            return json.loads(fetch(url + path, "Bearer token", body))

        batch = call("/v1/runs", GAMES)
        wait_until("the run ends", lambda: call(f"/v1/runs/{batch['run']}")["ended"])
        subprocess.run([given("plytale"), "publish", batch["run"]], env=variables, check=True)

        # With made-up ids alone, nearly every reply would be a 404.
        known = (
            f"[dictionaries]\nrun.values = ['latest']\nid.values = {batch['ids']}\n[parameters]\n"
        )
        known += "".join(
            f'"path.{name}" = {{dictionary = "{name}", probability = 0.5}}\n'
            for name in ("run", "id")
        )
        (tmp_path / "schemathesis.toml").write_text(known + SETTINGS)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
        command += ["--header", "Authorization: Bearer token", "--checks", "all"]
        command += ["--max-examples", os.environ.get("EXAMPLES", "50"), "--seed", "1"]
        ran = subprocess.run(
            command,
            cwd=tmp_path,
            env=variables,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        assert "Tested: 18" in ran.stdout, ran.stdout
