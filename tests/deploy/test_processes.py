"""The chart's and the Compose file's own commands and variables, against real servers."""

import base64
import json
import os
import re
from urllib.parse import urlencode, urlsplit

from chart import ROOT, Rendered, run
from host import GAMES, TINY, Host
from processes import Processes, fetch, free_port, logged, wait_until

VALUES = {
    "keda": {"enabled": True},
    "settings": {
        "profile": "tiny",
        "profiles": {"tiny": TINY, "deeper": TINY | {"branch_depth": 8}},
        "fleet": {"namespace": "site.one"},
    },
    "workers": {lane: {"resources": {"requests": {"cpu": 1}}} for lane in ("users", "nightly")},
    "jobs": {"recheck": {"profile": "deeper"}, "prune": {"keep": 1}},
}


class Api:
    def __init__(self, role, variables):
        self.url = f"http://{logged(role, 'api')}/v1/runs"
        self.token = f"Bearer {variables['PLYTALE_API__TOKEN']}"

    def call(self, path, body=None):
        return json.loads(fetch(self.url + path, self.token, body) or "null")

    def stories(self, run, ids):
        wait_until("the run is done", lambda: self.call(f"/{run}")["state"] == "done")
        return [self.call(f"/{run}/stories/{id}") for id in ids]


def depth(chart, host, lane):
    """As KEDA's scaler reads it, or None while the lane has no queue."""
    (trigger,) = chart.spec("ScaledObject", f"worker-{lane}")["triggers"]
    metadata = trigger["metadata"]
    how = [metadata[key] for key in ("protocol", "mode", "useRegex", "operation")]
    assert how == ["http", "QueueLength", "true", "sum"]
    login = trigger["authenticationRef"]["name"].removeprefix("plytale-")
    (reference,) = chart.spec("TriggerAuthentication", login)["secretTargetRef"]
    url = urlsplit(host.local(chart.secret(reference)))
    basic = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
    query = {"page": 1, "use_regex": "true", "pagination": "false", "page_size": 100}
    query = urlencode(query | {"name": metadata["queueName"]})
    reply = fetch(f"http://{url.hostname}:{url.port}/api/queues/%2F?{query}", f"Basic {basic}")
    queues = json.loads(reply or "{}").get("items")
    counted = "messages_ready" if metadata["excludeUnacknowledged"] == "true" else "messages"
    if not queues:
        return None
    return tuple(sum(queue.get(key, 0) for queue in queues) for key in (counted, "messages_ready"))


def test_the_chart_takes_a_batch_from_an_empty_store_through_its_first_night(tmp_path, given):
    chart = Rendered(VALUES)
    with Processes(tmp_path) as processes:
        password = chart.variables("redis")["PASSWORD"]
        redis = [word.replace("$(PASSWORD)", password) for word in chart.container("redis")["args"]]
        broker = chart.objects["ConfigMap", "rabbitmq"]["data"]["plytale.conf"]
        host = Host(processes, given, broker, chart.variables("rabbitmq"), redis)

        def pod(name):
            return chart.container(name)["args"], chart.variables(name)

        aggregator, server = host.start(*pod("aggregator")), host.start(*pod("api"))
        for lane in ("users", "nightly"):
            wait_until("the queue is declared", lambda own=lane: depth(chart, host, own) == (0, 0))
        for probe in ("livenessProbe", "readinessProbe"):
            path = chart.container("api")[probe]["httpGet"]["path"]
            assert fetch(f"http://{logged(server, 'address')}{path}")

        (tmp_path / "gate").touch()
        api = Api(server, chart.variables("api"))
        batch = api.call("", GAMES)
        wait_until("the trigger wakes", lambda: depth(chart, host, "users")[0] > 0)
        assert depth(chart, host, "nightly") == (0, 0)

        first = host.start(*pod("worker-users"))
        wait_until("a job is in hand", (tmp_path / "waiting").exists)
        second = host.start(*pod("worker-users"))
        logged(second, "queues")
        second.terminate()
        assert second.wait(180) == 0
        third = host.start(*pod("worker-users"))
        wait_until("only the job in hand counts", lambda: depth(chart, host, "users") == (1, 0))
        first.terminate()
        wait_until("it drains", lambda: "draining" in first.log.read_text())
        (tmp_path / "gate").unlink()
        assert first.wait(180) == 0

        stories = api.stories(batch["run"], batch["ids"])
        (tmp_path / "games.pgn").write_bytes(GAMES)
        host.finish("tell games.pgn --out out --cache cache".split(), chart.variables("recheck"))
        here = (tmp_path / "out/stories.jsonl").read_text().splitlines()
        assert stories == [json.loads(line) for line in here]
        wait_until("the trigger sleeps", lambda: depth(chart, host, "users") == (0, 0))

        host.finish(*pod("regenerate"))
        assert api.stories("latest", batch["ids"]) == stories
        host.start(*pod("worker-nightly"))
        assert "confirmed" in host.finish(*pod("recheck"))
        arguments, variables = pod("regenerate")
        host.finish([*arguments, "--max-changed", "100"], variables)
        assert '"deeper"' in json.dumps(api.stories("latest", batch["ids"]))
        fewer = variables | {"PLYTALE_PROFILES__TINY__SCAN_DEPTH": "1"}
        fewer |= {"PLYTALE_PROFILES__TINY__CONFIRM_DEPTH": "1"}
        fewer |= {"PLYTALE_PROFILES__TINY__LINES_DEPTH": "1"}
        assert "held back" in host.finish(arguments, fewer, status=1)
        metrics = f"http://{logged(aggregator, 'address')}/metrics"
        wait_until("that is measured", lambda: "plytale_held_back{} 1" in fetch(metrics))
        check_metrics([aggregator, server, third])

        assert "Deleted 1 run" in host.finish(*pod("prune"))
        assert '"deeper"' in json.dumps(api.stories("latest", batch["ids"]))

        # The chart cannot ask the binary for its built-in profiles, and has these two figures.
        (tmp_path / "mate.pgn").write_text('[FEN "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"]\n\n*')
        arguments = "tell mate.pgn --out deep --cache cache --profile production".split()
        host.finish(arguments, variables)
        profile = json.loads((tmp_path / "deep/run.json").read_text())["settings"]["profile"]
        known = f'"node_cap" {profile["node_cap"]} "hash_mb" {profile["hash_mb"]} '
        assert known in (ROOT / "helm/templates/_sizes.tpl").read_text()


def check_metrics(roles):
    """Every metric that the alerts and the dashboard name has a series."""
    text = "".join(fetch(f"http://{logged(role, 'address')}/metrics") for role in roles)
    exported = set(re.findall(r"^plytale_\w+", text, re.MULTILINE))
    for file in ("alerts.yaml", "dashboard.json"):
        named = set(re.findall(r"plytale_\w+", (ROOT / "deploy/monitoring" / file).read_text()))
        assert named and named <= exported
    assert re.search(r'plytale_queue_messages\{queue="[^"]*\.dead"', text)


def test_the_compose_file_tells_a_batch(tmp_path, given):
    secrets = {"RABBITMQ_PASSWORD": "one", "REDIS_PASSWORD": "two", "API_TOKEN": "three"}
    command = ["docker-compose", "-f", ROOT / "deploy/compose.yaml", "config", "--format", "json"]
    compose = json.loads(run(*command, env=os.environ | secrets))
    services = compose["services"]
    own = {f"PLYTALE_PROFILES__STANDARD__{key.upper()}": str(value) for key, value in TINY.items()}
    own["PLYTALE_TELEMETRY__OTLP_ENDPOINT"] = f"http://127.0.0.1:{free_port()}"
    with Processes(tmp_path) as processes:
        broker, login = compose["configs"]["rabbitmq"]["content"], services["rabbitmq"]
        host = Host(processes, given, broker, login["environment"], services["redis"]["command"])
        roles = {
            name: host.start(service["command"], service["environment"] | own)
            for name, service in services.items()
            if service["image"].startswith("plytale")
        }
        api = Api(roles["api"], services["api"]["environment"])
        batch = api.call("", GAMES)
        assert all(story["moments"] for story in api.stories(batch["run"], batch["ids"]))
